import type { EventInfo, PairingInfo } from "../../../engine/protocol/clubs.ts";
import { isolated, listed } from "../../components/match/words.ts";
import { TimeLeft } from "../../components/time-left.tsx";
import { DialogButton } from "../../components/widgets.tsx";
import { timeOfDay } from "../../session/network.ts";
import { updateVisit, visitTo } from "../../storage.ts";
import { type ClubContext, eventTitle, nameIn, useClubData, winnersOf } from "./context.tsx";
import { Bracket, PairingRow, roundName, Standings } from "./results.tsx";

type Props = ClubContext & { event: EventInfo };

/** Longer than this, a wait is given as a time of day. */
const COUNTDOWN_MS = 600_000;

/** How an event stands, in a line. */
export function EventStatus({ session, state, event }: Props) {
  const { phase, round, rounds, format, nextRoundAt } = event;
  const { pausedUntil } = state.club;
  if (phase === "over") {
    const winners = winnersOf(event).map(isolated);
    return winners.length === 0 ? "Ended." : `${listed(winners)} ${winners.length > 1 ? "share first place" : "won"}.`;
  }
  const isHeld = phase === "between" || format === "ladder";
  if (pausedUntil && isHeld)
    return `The club has used up today's allowance. It carries on at ${timeOfDay(pausedUntil)}.`;
  if (event.paused) return isHeld ? "Paused by the host." : `${roundName(event, round)}, and then a pause.`;
  if (format !== "ladder" && phase === "playing")
    return format === "knockout" ? roundName(event, round) : `Round ${round} of ${rounds}`;
  if (nextRoundAt === null)
    return format === "ladder" ? "Whoever is free is paired." : `The host will start round ${round + 1}.`;
  const next = format === "ladder" ? "Next pairing" : roundName(event, round + 1);
  if (nextRoundAt - state.now > COUNTDOWN_MS) return `${next} at ${timeOfDay(nextRoundAt)}`;
  return (
    <>
      {next} in <TimeLeft clock={session.connection} until={nextRoundAt} />
    </>
  );
}

/** A knockout with its earlier rounds, which the club's message leaves out. */
export function LiveBracket({ session, event, firstRound }: Props & { firstRound?: number }) {
  const whole = useClubData<EventInfo>(session, `/events/${event.number}`, event.round);
  const earlier = whole?.pairings.filter(({ round }) => round < event.round) ?? [];
  return <Bracket event={{ ...event, pairings: [...earlier, ...event.pairings] }} firstRound={firstRound} />;
}

export function EventPanel(at: Props) {
  const { session, state, event } = at;
  const isOver = event.phase === "over";
  // A knockout's bracket has those that are decided.
  const listed = event.pairings.filter(({ points }) => !points || (!isOver && event.format !== "knockout"));
  return (
    <section class="panel stack" aria-label="Event">
      <header>
        <h2>{eventTitle(event)}</h2>
        <p class="event-status" aria-live="polite">
          <EventStatus {...at} />
        </p>
      </header>
      {!isOver && <OwnPart {...at} />}
      {!isOver && session.isHost && <HostControls {...at} />}
      {listed.length > 0 && (
        <ol class="pairings" aria-label="Pairings">
          {listed
            .toSorted((a, b) => Number(Boolean(a.points)) - Number(Boolean(b.points)))
            .map((pairing) => (
              <PairingRow key={pairing.number} event={event} pairing={pairing}>
                {!pairing.points && <PairingTools {...at} pairing={pairing} />}
              </PairingRow>
            ))}
        </ol>
      )}
      {event.format === "knockout" && <LiveBracket {...at} />}
      <Standings event={event} members={state.members} club={session.id} you={state.you?.id} />
      <a href={`/c/${session.id}/events/${event.number}`}>All results, and downloads</a>
    </section>
  );
}

/** Where the visitor stands in the event, and what they can do about it. */
function OwnPart({ session, state, event }: Props) {
  const { me, connection } = session;
  if (!me) return null;
  const table = state.you?.table?.id;
  const takesLatecomers = event.format === "swiss" || event.format === "ladder";
  const isEntered = event.standings.some(({ id }) => id === me.id);
  const button = (label: string, status: "in" | "skipping" | "withdrawn", kind?: string) => (
    <button key={label} type="button" class={kind} onClick={() => connection.setStatus(status)}>
      {label}
    </button>
  );

  function part() {
    if (table) {
      const go = () => updateVisit(visitTo(table), { role: "play", club: session.id });
      return (
        <a class="button primary" href={`/t/${table}`} onClick={go}>
          Go to your table
        </a>
      );
    }
    if (!isEntered && !takesLatecomers)
      return <p>This event began without you. You can watch, and play in the next.</p>;
    if (me?.status === "missing")
      return [<p key="why">You missed a match, so you are not being paired.</p>, button("I'm back", "in", "primary")];
    if (me?.status === "skipping")
      return [<p key="why">You are sitting out the next round.</p>, button("Play after all", "in")];
    if (me?.status === "withdrawn") return [<p key="why">You have withdrawn.</p>, button("Come back in", "in")];
    return [
      <p key="why">
        {isEntered ? "When you are paired, this page takes you to your table." : "You will be in the next round."}
      </p>,
      event.format !== "knockout" && event.format !== "ladder" && button("Sit out a round", "skipping", "plain"),
      button("Withdraw", "withdrawn", "plain"),
    ];
  }
  return <div class="row own-part">{part()}</div>;
}

function HostControls({ session, event }: Props) {
  const path = `/events/${event.number}`;
  return (
    <div class="row">
      {event.phase === "between" && (
        <button type="button" class="primary" onClick={() => session.call("POST", `${path}/rounds`)}>
          Start round {event.round + 1}
        </button>
      )}
      <button type="button" onClick={() => session.call("PATCH", path, { paused: !event.paused })}>
        {event.paused ? "Carry on" : "Pause"}
      </button>
      <DialogButton label="End the event" title="End the event now?">
        <p>Matches that have finished count. Those still being played don't.</p>
        <form method="dialog" class="row">
          <button type="submit" class="danger" onClick={() => session.call("DELETE", path)}>
            Yes, end it
          </button>
          <button type="submit">Play on</button>
        </form>
      </DialogButton>
    </div>
  );
}

function PairingTools({ session, state, event, pairing }: Props & { pairing: PairingInfo }) {
  const { table, players, number } = pairing;
  const names = players.map((id) => nameIn(event, id)).join(" against ");
  const settle = (winner: string | null) =>
    session.call("PUT", `/events/${event.number}/pairings/${number}`, { winner });
  return (
    <>
      {table && table !== state.you?.table?.id && (
        <a
          class="button"
          href={`/t/${table}?watch`}
          aria-label={`Watch ${names}`}
          onClick={() => updateVisit(visitTo(table), { club: session.id })}
        >
          Watch
        </a>
      )}
      {session.isHost && (
        <DialogButton label="Settle" name={`Settle ${names}`} class="plain" title="Settle this pairing">
          <p>For one that is stuck. Who gets the points of the matches that have not finished? No rating changes.</p>
          <form method="dialog" class="stack">
            {players.map((id) => (
              <button key={id} type="submit" onClick={() => settle(id)}>
                <bdi>{nameIn(event, id)}</bdi>
              </button>
            ))}
            {event.format !== "knockout" && (
              <button type="submit" onClick={() => settle(null)}>
                Share them
              </button>
            )}
          </form>
        </DialogButton>
      )}
    </>
  );
}
