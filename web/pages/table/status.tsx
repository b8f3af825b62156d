import { useEffect, useRef, useState } from "preact/hooks";
import type { Connection } from "../../../client/connection.ts";
import { SeatMark } from "../../components/match/stone.tsx";
import { counted, eventInWords, playersInWords, whoWon, whyWon } from "../../components/match/words.ts";
import { snapshotOf } from "../../games/ui.ts";
import { playerOf, previewOf, type TableContext } from "./context.ts";

const HURRY_MS = 10_000;

/** The time left until a moment on the server's clock. With the `whole` of it, a bar runs down too. */
export function TimeLeft({ connection, until, whole }: { connection: Connection; until: number; whole?: number }) {
  const [, tick] = useState(0);
  const left = Math.max(0, until - connection.now());
  useEffect(() => {
    const timer = setTimeout(() => tick(Date.now()), (left % 1000) + 10);
    return () => clearTimeout(timer);
  }, [left]);
  const seconds = Math.ceil(left / 1000);
  return (
    <span class={whole && left < Math.min(HURRY_MS, whole / 3) ? "time warning" : "time"} role="timer">
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
      {whole && <i key={until} style={{ scale: `${Math.min(1, (seconds * 1000) / whole)} 1` }} />}
    </span>
  );
}

/** How things stand, in a few words and then a few more. */
export function statusOf(at: TableContext): [headline: string, detail: string] {
  const { state, ui } = at;
  const { match, table } = state;
  const you = state.you?.seat;
  if (match?.result) return [whoWon(match.seats, match.result, you), whyWon(ui, snapshotOf(match), match.result, you)];
  if (!match?.turn) {
    const { turnMs } = table.settings;
    const clock = turnMs % 60_000 === 0 ? counted(turnMs / 60_000, "minute") : counted(turnMs / 1000, "second");
    return [ui.game.name, `${playersInWords(table.settings)} · ${clock} a move`];
  }
  const last = match.log.events.at(-1);
  const detail = last ? eventInWords(ui, match.seats, last, you) : "The match has begun.";
  if (match.turn.seat !== you) return [`${match.seats[match.turn.seat].name} to move`, detail];
  return [previewOf(at) ? "Your move is pending" : "Your turn", detail];
}

export function Status(at: TableContext) {
  const { match } = at.state;
  const turn = match?.turn;
  const seat = turn?.seat ?? match?.result?.winner ?? null;
  const [headline, detail] = statusOf(at);
  /** Somebody else's name begins the headline, and is the part to cut short. */
  const name = match && seat !== null && seat !== at.state.you?.seat ? match.seats[seat].name : "";
  const mood = match?.result ? "over" : turn && turn.seat === at.state.you?.seat ? "yours" : "";
  return (
    <div class={`status seat-${seat ?? 0} ${mood}`}>
      {seat !== null && <SeatMark seat={seat} />}
      <div>
        <h2>
          <bdi>{name}</bdi>
          {headline.slice(name.length)}
        </h2>
        <p class="quiet">{detail}</p>
      </div>
      {turn && (
        <TimeLeft connection={at.session.connection} until={turn.deadline} whole={turn.deadline - turn.startedAt} />
      )}
    </div>
  );
}

/** A screen reader's commentary. Each line is added once, so that quick moves are all read, and in order. */
export function Announcer(at: TableContext) {
  const { match, you } = at.state;
  const missed = useRef({ match: match?.number, events: match?.log.events.length ?? 0 }).current;
  const from = match?.number === missed.match ? missed.events : 0;
  return (
    <div class="unseen" role="log" aria-label="Commentary">
      {match?.log.events.slice(from).map((event, index) => (
        <p key={`${match.number} ${index}`}>{eventInWords(at.ui, match.seats, event, you?.seat)}</p>
      ))}
      {playerOf(at)?.mayMove && <p key={match?.turn?.id}>Your turn.</p>}
      {match?.result && <p key="result">{statusOf(at).join(". ")}</p>}
    </div>
  );
}
