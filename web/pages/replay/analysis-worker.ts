/** The Web Worker: it is sent a record, and answers with a sketch of the graph and then with each moment's assessment. */
import { fetchModel } from "../../../client/bot/fetch-model.ts";
import { ANALYSIS_EFFORT, analyse, sketch } from "../../../engine/bots/analysis/analyse.ts";
import type { Assessment } from "../../../engine/bots/analysis/verdict.ts";
import { unwrap } from "../../../engine/checked.ts";
import { games } from "../../../engine/games/list.ts";
import { checkRecord } from "../../../engine/match/check-record.ts";
import { historiesByMove } from "../../../engine/match/history.ts";

export type Finding =
  | { type: "sketch"; chances: number[][] }
  /** They come from the last moment to the first. */
  | { type: "assessment"; assessment: Assessment }
  | { type: "failed" };

const report = (finding: Finding) => postMessage(finding);

async function analyseRecord(record: unknown): Promise<void> {
  const { game, histories } = unwrap(checkRecord(record, games));
  const moments = historiesByMove(histories);
  const model = await fetchModel(game);
  report({ type: "sketch", chances: sketch(game, moments, model) });
  for (const assessment of analyse(game, moments, ANALYSIS_EFFORT, model)) report({ type: "assessment", assessment });
}

addEventListener("message", ({ data }) => {
  analyseRecord(data).catch((error) => {
    console.error(error);
    report({ type: "failed" });
  });
});
