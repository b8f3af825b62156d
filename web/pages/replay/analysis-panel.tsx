import "./analysis.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mistake } from "../../../engine/bots/verdict.ts";
import type { Seat } from "../../../engine/protocol/schemas.ts";
import { SeatMark } from "../../components/match/stone.tsx";
import { counted } from "../../components/match/words.ts";
import { Graph } from "./graph.tsx";
import type { Playhead } from "./playhead.ts";
import type { Analysis } from "./use-analysis.ts";

interface Props {
  seats: readonly Seat[];
  analysis: Analysis;
  playhead: Playhead;
  /** Shows the position before a costly move. */
  study(mistake: Mistake): void;
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

export function AnalysisPanel(props: Props) {
  const { stage, assessments, mistakes, start } = props.analysis;
  const heading = useRef<HTMLHeadingElement>(null);
  const hasFigures = stage === "running" || stage === "done";
  // The button that had the focus has gone.
  useLayoutEffect(() => {
    if (hasFigures) heading.current?.focus({ preventScroll: true });
  }, [hasFigures]);

  const status = {
    unasked: "",
    running: "Thinking…",
    done: mistakes.length > 0 ? counted(mistakes.length, "costly move") : "No move cost much",
    failed: "It did not run",
  }[stage];

  return (
    <section class="panel stack analysis" aria-label="Analysis">
      <header>
        <h2 tabIndex={-1} ref={heading}>
          Analysis
        </h2>
        <span class={stage === "failed" ? "warning" : "quiet"} role="status">
          {status}
        </span>
      </header>
      {hasFigures ? (
        <>
          <Graph {...props} />
          <Chances {...props} />
          {stage === "running" && (
            <progress aria-label="Analysis so far" value={assessments.length} max={props.playhead.last + 1} />
          )}
          {mistakes.length > 0 && <Mistakes {...props} />}
          <p class="quiet">The figures are estimates. Each move is judged by what its player could see.</p>
        </>
      ) : (
        <>
          <p class="quiet">See how the chances swung, and which moves cost most.</p>
          <button type="button" onClick={start}>
            {stage === "failed" ? "Try again" : "Analyse this match"}
          </button>
        </>
      )}
    </section>
  );
}

/** The graph's key, with its figures at the move on show. */
function Chances({ seats, analysis: { assessments }, playhead: { at } }: Props) {
  const chances = assessments[at]?.chances;
  const ofNobody = (each: number[]) => Math.max(0, 1 - each.reduce((sum, chance) => sum + chance));
  return (
    <ul class="chances" aria-label="Chance of winning at this move">
      {seats.map(({ name }, seat) => (
        <li key={seat}>
          <SeatMark seat={seat} />
          <bdi>{name}</bdi> <b>{chances ? percent(chances[seat]) : "…"}</b>
        </li>
      ))}
      {assessments.some((each) => ofNobody(each.chances) >= 0.005) && (
        <li>
          <span class="seat-mark nobody" />
          Nobody <b>{chances ? percent(ofNobody(chances)) : "…"}</b>
        </li>
      )}
    </ul>
  );
}

const Mistakes = ({ seats, analysis: { mistakes }, playhead: { at }, study }: Props) => (
  <ol class="mistakes" aria-label="Costliest moves">
    {mistakes.map((mistake) => (
      <li key={mistake.number}>
        <button type="button" aria-current={mistake.number === at + 1} onClick={() => study(mistake)}>
          <span class="number">{mistake.number}</span>
          <SeatMark seat={mistake.seat} />
          <span>
            <bdi class="unseen">{seats[mistake.seat].name}: </bdi>
            {mistake.played.move}
          </span>
          <span class="fall">
            {percent(mistake.best.prospects)}{" "}
            <span role="img" aria-label="fell to">
              →
            </span>{" "}
            {percent(mistake.played.prospects)}
          </span>
        </button>
      </li>
    ))}
  </ol>
);
