import "./replay.css";
import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Mistake } from "../../engine/bots/verdict.ts";
import type { CheckedRecord } from "../../engine/table/check-record.ts";
import type { Course } from "../../engine/table/course.ts";
import { seatsOf } from "../../engine/table/record.ts";
import { Players } from "../match/players.tsx";
import { useSide } from "../match/use-side.ts";
import { whoWon, whyWon } from "../match/words.ts";
import { Frame } from "../page/frame.tsx";
import type { Scene } from "../side.ts";
import { AnalysisPanel } from "./analysis-panel.tsx";
import { Caption } from "./caption.tsx";
import { momentsOf } from "./moments.ts";
import { addressOf, usePlayhead } from "./playhead.ts";
import { ScoreSheet } from "./score-sheet.tsx";
import { Sharing } from "./sharing.tsx";
import { Transport } from "./transport.tsx";
import { useAnalysis } from "./use-analysis.ts";

interface Props {
  match: CheckedRecord;
  /** Of the page, when the match has one to share. */
  path?: string;
  tools: ComponentChildren;
  notice?: ComponentChildren;
}

export function Replay({ match: { game, record, courses }, path, tools, notice }: Props) {
  const side = useSide(game.id);
  const moments = useMemo(() => momentsOf(courses), [courses]);
  const playhead = usePlayhead(moments.length - 1, path);
  const analysis = useAnalysis(record, moments.length);
  const stage = useRef<HTMLDivElement>(null);
  if (!side) return null;

  const sceneOf = (course: Course): Scene => ({
    view: game.view(course.position, null),
    seats: seatsOf(game, { seats: record.seats, course }),
    events: course.events,
  });
  const { at, last } = playhead;
  const { position } = moments[at];
  const scene = sceneOf(moments[at]);
  const mistake = playhead.playing ? undefined : analysis.mistakes.find(({ number }) => number === at + 1);
  const title = `${game.name}${record.number > 0 ? `, match ${record.number}` : ""}`;

  function study({ number }: Mistake) {
    playhead.seek(number - 1);
    stage.current?.scrollIntoView({ block: "nearest" });
  }

  return (
    <Frame title={title} tools={tools} class="table replay">
      {notice}
      <div class="stage" ref={stage}>
        <header class="billing">
          <h1>{title}</h1>
          <p class="quiet">
            {whoWon(record.seats, record.result)}. {whyWon(side, sceneOf(moments[last]), record.result)}
          </p>
          <Sharing record={record} address={path && addressOf(path, at)} />
        </header>
        {/* biome-ignore lint/a11y/noStaticElementInteractions: a click must not leave the arrow keys to the board's grid. */}
        <div onMouseDown={(event) => event.preventDefault()}>
          <side.Board
            {...scene}
            ghost={mistake && { kind: "suggested", seat: mistake.seat, move: mistake.best.move }}
          />
        </div>
        <Transport playhead={playhead} />
        <Caption side={side} scene={scene} at={at} mistake={mistake} />
      </div>
      <div class="beside">
        <Players
          {...scene}
          side={side}
          onTurn={game.turn(position)}
          winner={at === last ? record.result.winner : null}
          viewOf={(seat) => game.view(position, seat)}
        />
        <AnalysisPanel seats={record.seats} analysis={analysis} playhead={playhead} study={study} />
        <ScoreSheet side={side} record={record} mistakes={analysis.mistakes} playhead={playhead} />
      </div>
    </Frame>
  );
}
