import { PROTOCOL } from "../limits.ts";
import type { MatchEvent, State, TableInfo, Turn, Match as WireMatch } from "../protocol.ts";
import { resultOf } from "./course.ts";
import { members } from "./json.ts";
import { seatsOf } from "./record.ts";
import { type Match, personOf, phaseOf, seatOf, seatOnTurn, type Table } from "./table.ts";

/** Who is looking: a person, who may have done without the legal moves, or null for a watcher. */
export type Viewer = { id: string; legal: boolean } | null;

export interface Moment {
  now: number;
  watchers: number;
  /** The index from which the log is wanted. */
  from: number;
}

export const infoOf = ({ id, game, listed, settings }: Table): TableInfo => ({ id, game: game.id, listed, settings });

/**
 * Gives the text of the `state` message for each viewer. What they all see is serialised once, and so is the
 * whole of a watcher's message, however many there are.
 */
export function stateWriter(table: Table, moment: Moment): (viewer: Viewer) => string {
  const { match } = table;
  const top = members(sharedPart(table, moment));
  const common = match && members(sharedMatchPart(table, match, moment.from));
  const write = (viewer: Viewer) => {
    const person = viewer && personOf(table, viewer.id);
    const seat = person ? seatOf(table, person.id) : null;
    const you: State["you"] = person ? { id: person.id, seat } : null;
    const own = match && members(ownMatchPart(table, match, seat, viewer?.legal ?? false));
    return `{${top},"you":${JSON.stringify(you)},"match":${match ? `{${common},${own}}` : null}}`;
  };
  let forWatchers: string | undefined;
  return (viewer) => {
    if (viewer) return write(viewer);
    forWatchers ??= write(null);
    return forWatchers;
  };
}

const sharedPart = (table: Table, { now, watchers }: Moment): Omit<State, "you" | "match"> => ({
  type: "state",
  protocol: PROTOCOL,
  now,
  table: infoOf(table),
  phase: phaseOf(table),
  startsAt: table.startsAt,
  people: table.people.map(({ id, name, away }) => {
    const standing = table.standings.findLast((each) => each.id === id);
    return { id, name, present: away === null, played: standing?.played ?? 0, won: standing?.won ?? 0 };
  }),
  watchers,
});

const sharedMatchPart = ({ game }: Table, match: Match, from: number): Omit<WireMatch, "turn" | "view"> => ({
  number: match.number,
  seats: seatsOf(game, match),
  log: { from, events: match.course.events.slice(from).map(withoutSecrets) },
  result: resultOf(game, match.course),
});

function withoutSecrets(event: MatchEvent): MatchEvent {
  if (event.type !== "move") return event;
  const { type, at, seat, move, auto } = event;
  return { type, at, seat, move, auto };
}

function ownMatchPart(
  table: Table,
  match: Match,
  seat: number | null,
  legal: boolean,
): Pick<WireMatch, "turn" | "view"> {
  const { game } = table;
  const { position } = match.course;
  const view = game.view(position, seat);
  if (!match.turn) return { turn: null, view };
  const { id, startedAt, deadline, held } = match.turn;
  const turn: Turn = { id, seat: seatOnTurn(table), startedAt, deadline };
  if (seat === turn.seat) {
    if (held) turn.held = game.writeMove(held.move);
    else if (legal) turn.legal = game.legal(position).map(game.writeMove);
  }
  return { turn, view };
}
