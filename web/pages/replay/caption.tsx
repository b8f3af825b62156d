import type { Mistake } from "../../../engine/bots/verdict.ts";
import { eventInWords } from "../../components/match/words.ts";
import type { GameUi, Snapshot } from "../../games/ui.ts";
import { percent } from "./analysis-panel.tsx";

interface Props {
  ui: GameUi;
  snapshot: Snapshot;
  at: number;
  /** The next move, if it was a costly one. */
  mistake?: Mistake;
}

/** What has just happened or, before a costly move, what the board is suggesting. */
export function Caption({ ui, snapshot: { seats, events }, at, mistake }: Props) {
  const latest = events.slice(
    Math.max(
      0,
      events.findLastIndex(({ type }) => type === "move"),
    ),
  );
  const happened = latest.map((event) => eventInWords(ui, seats, event)).join(" ");
  return (
    <p class="caption" aria-live="polite" aria-atomic="true">
      {at === 0 ? "The start. " : <span class="unseen">Move {at}. </span>}
      {happened}
      {mistake && (
        <span class="advice">
          Next, <bdi>{seats[mistake.seat].name}</bdi> played <b>{mistake.played.move}</b> (
          {percent(mistake.played.prospects)}). Better was <b>{mistake.best.move}</b> ({percent(mistake.best.prospects)}
          ), drawn on the board.
        </span>
      )}
    </p>
  );
}
