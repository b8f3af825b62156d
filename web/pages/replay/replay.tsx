import "./replay.css";
import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Mistake } from "../../../engine/bots/verdict.ts";
import type { CheckedRecord } from "../../../engine/match/check-record.ts";
import type { MatchHistory } from "../../../engine/match/history.ts";
import { historiesByMove, seatsOf } from "../../../engine/match/history.ts";
import { Frame } from "../../components/frame.tsx";
import { Players } from "../../components/match/players.tsx";
import { whoWon, whyWon } from "../../components/match/words.ts";
import { useUi } from "../../games/list.ts";
import type { Snapshot } from "../../games/ui.ts";
import { AnalysisPanel } from "./analysis-panel.tsx";
import { Caption } from "./caption.tsx";
import { ReplayMoveList } from "./move-list.tsx";
import { PlaybackControls } from "./playback.tsx";
import { addressOf, usePlayhead } from "./playhead.ts";
import { Sharing } from "./sharing.tsx";
import { useAnalysis } from "./use-analysis.ts";

interface Props {
  match: CheckedRecord;
  /** Of the page, when the match has one to share. */
  path?: string;
  tools: ComponentChildren;
  notice?: ComponentChildren;
}

export function Replay({ match: { game, record, histories }, path, tools, notice }: Props) {
  const ui = useUi(game.id);
  const moments = useMemo(() => historiesByMove(histories), [histories]);
  const playhead = usePlayhead(moments.length - 1, path);
  const analysis = useAnalysis(record, moments.length);
  const stage = useRef<HTMLDivElement>(null);
  if (!ui) return null;

  const snapshotOf = (history: MatchHistory): Snapshot => ({
    view: game.view(history.position, null),
    seats: seatsOf(game, { seats: record.seats, history }),
    events: history.events,
  });
  const { at, last } = playhead;
  const { position } = moments[at];
  const snapshot = snapshotOf(moments[at]);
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
            {whoWon(record.seats, record.result)}. {whyWon(ui, snapshotOf(moments[last]), record.result)}
          </p>
          <Sharing record={record} address={path && addressOf(path, at)} />
        </header>
        {/* biome-ignore lint/a11y/noStaticElementInteractions: a click must not leave the arrow keys to the board's grid. */}
        <div onMouseDown={(event) => event.preventDefault()}>
          <ui.Board
            {...snapshot}
            preview={mistake && { kind: "suggested", seat: mistake.seat, move: mistake.best.move }}
          />
        </div>
        <PlaybackControls playhead={playhead} />
        <Caption ui={ui} snapshot={snapshot} at={at} mistake={mistake} />
      </div>
      <div class="beside">
        <Players
          {...snapshot}
          ui={ui}
          onTurn={game.turn(position)}
          winner={at === last ? record.result.winner : null}
          viewOf={(seat) => game.view(position, seat)}
        />
        <AnalysisPanel seats={record.seats} analysis={analysis} playhead={playhead} study={study} />
        <ReplayMoveList ui={ui} record={record} mistakes={analysis.mistakes} playhead={playhead} />
      </div>
    </Frame>
  );
}
