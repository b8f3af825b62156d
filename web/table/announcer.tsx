import { useRef } from "preact/hooks";
import { eventInWords } from "../match/words.ts";
import { type AtTable, playerOf } from "./at-table.ts";
import { statusOf } from "./status.tsx";

/** A screen reader's commentary. Each line is added once, so that quick moves are all read, and in order. */
export function Announcer(at: AtTable) {
  const { match, you } = at.state;
  const missed = useRef({ match: match?.number, events: match?.log.events.length ?? 0 }).current;
  const from = match?.number === missed.match ? missed.events : 0;
  return (
    <div class="unseen" role="log" aria-label="Commentary">
      {match?.log.events.slice(from).map((event, index) => (
        <p key={`${match.number} ${index}`}>{eventInWords(at.side, match.seats, event, you?.seat)}</p>
      ))}
      {playerOf(at)?.mayMove && <p key={match?.turn?.id}>Your turn.</p>}
      {match?.result && <p key="result">{statusOf(at).join(". ")}</p>}
    </div>
  );
}
