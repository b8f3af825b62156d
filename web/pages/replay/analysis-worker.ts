/** The Web Worker: it is sent a record, and answers with an assessment of each moment in turn. */
import { analyse } from "../../../engine/bots/analysis.ts";
import { unwrap } from "../../../engine/checked.ts";
import { games } from "../../../engine/games/list.ts";
import { checkRecord } from "../../../engine/match/check-record.ts";
import { historiesByMove } from "../../../engine/match/history.ts";

const PLAYOUTS = 10_000;

addEventListener("message", ({ data }) => {
  const { game, histories } = unwrap(checkRecord(data, games));
  for (const assessment of analyse(game, historiesByMove(histories), PLAYOUTS)) postMessage(assessment);
});
