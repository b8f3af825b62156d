import "./screen.css";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { EventInfo } from "../../../engine/protocol/clubs.ts";
import { useWakeLock } from "../../components/hooks.ts";
import { QrCode } from "../../components/link-to-share.tsx";
import { TableScreen } from "../screen/table-screen.tsx";
import { type ClubContext, eventTitle, useClubSession, WithClub } from "./context.tsx";
import { EventStatus, LiveBracket } from "./event-panel.tsx";
import { Standings } from "./results.tsx";

/** What can be read from the back of a room. Whatever is over that takes turns. */
const MOST = { boards: 4, standings: 10, names: 24, bracketRounds: 3 };
const TURN_MS = 12_000;
/** An event that began longer ago than this is another night's, and people are gathering for the next. */
const NIGHT_MS = 12 * 3_600_000;

/** The part of a list that has its turn now. */
function usePage(length: number, size: number): [from: number, to: number] {
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurn((last) => last + 1), TURN_MS);
    return () => clearInterval(timer);
  }, []);
  const page = turn % Math.max(1, Math.ceil(length / size));
  return [page * size, (page + 1) * size];
}

/** A club for a projector. It only watches, and nothing in it needs touching. */
export function ClubScreen({ id }: { id: string }) {
  const session = useClubSession(id);
  const name = session.state.value?.club.name;
  useWakeLock(true);
  useLayoutEffect(() => {
    document.title = `${name ?? "Big screen"} · Parlour`;
  }, [name]);
  return (
    <WithClub session={session}>
      {(at) => {
        const { event, now, club } = at.state;
        const isTonights = event && (event.phase !== "over" || now - event.startedAt < NIGHT_MS);
        return (
          <main class="club-screen">
            <h1 dir="auto">{club.name}</h1>
            {isTonights ? <EventScreen {...at} event={event} /> : <Gathering {...at} />}
          </main>
        );
      }}
    </WithClub>
  );
}

const WayIn = ({ session }: ClubContext) => (
  <div class="way-in">
    <QrCode text={`${location.origin}/c/${session.id}`} />
    <p>
      {location.host}/c/{session.id}
    </p>
  </div>
);

function Gathering(at: ClubContext) {
  const here = at.state.members.filter(({ present }) => present);
  const page = usePage(here.length, MOST.names);
  return (
    <>
      <p class="screen-line">Scan to join · {here.length} here</p>
      <WayIn {...at} />
      <ul class="screen-names" aria-label="Here">
        {here.slice(...page).map(({ id, name }) => (
          <li key={id} dir="auto">
            {name}
          </li>
        ))}
      </ul>
    </>
  );
}

function EventScreen(at: ClubContext & { event: EventInfo }) {
  const { event, state } = at;
  const live = event.pairings.flatMap(({ table, points }) => (table && !points ? table : []));
  const boards = usePage(live.length, MOST.boards);
  const rows = usePage(event.standings.length, MOST.standings);
  const [chosen, choose] = useState<string>();
  const isFilled = chosen !== undefined && live.includes(chosen);
  const shown = isFilled ? [chosen] : live.slice(...boards);
  const isOver = event.phase === "over";
  // A large bracket is shown once it is down to what fits.
  const firstRound = Math.max(1, (event.rounds ?? 0) - MOST.bracketRounds + 1);
  const hasBracket = event.format === "knockout" && event.round >= firstRound;
  return (
    <>
      <p class="screen-line">
        {eventTitle(event)}
        {!isOver && [" · ", <EventStatus key="status" {...at} />]}
      </p>
      {shown.length > 0 ? (
        <div class={`screen-boards of-${shown.length}${isFilled ? " filled" : ""}`}>
          {shown.map((table) => (
            <div key={table}>
              <TableScreen id={table} />
              <button
                type="button"
                aria-label={isFilled ? "Show all the tables" : "Fill the screen with this table"}
                onClick={() => choose(isFilled ? undefined : table)}
              />
            </div>
          ))}
        </div>
      ) : (
        <div class="screen-middle">
          {isOver && (
            <p class="screen-champion" role="status">
              <EventStatus {...at} />
            </p>
          )}
          <WayIn {...at} />
        </div>
      )}
      {!isFilled && (
        <section class={hasBracket ? "screen-results wide" : "screen-results"}>
          <h2 class="unseen">{hasBracket ? "Bracket" : "Standings"}</h2>
          {hasBracket ? (
            <LiveBracket {...at} firstRound={firstRound} />
          ) : (
            <Standings event={event} members={state.members} range={isOver ? [0, MOST.standings] : rows} />
          )}
        </section>
      )}
    </>
  );
}
