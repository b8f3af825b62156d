/** The Web Worker: it is sent a record, and answers with an assessment of each moment in turn. */
import { analyse } from "../../engine/bots/analysis.ts";
import { trust } from "../../engine/checked.ts";
import { games } from "../../engine/games.ts";
import { checkRecord } from "../../engine/table/check-record.ts";
import { momentsOf } from "./moments.ts";

const PLAYOUTS = 10_000;

addEventListener("message", ({ data }) => {
  const { game, courses } = trust(checkRecord(data, games));
  for (const assessment of analyse(game, momentsOf(courses), PLAYOUTS)) postMessage(assessment);
});
