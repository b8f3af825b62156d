/** What each connection may see of a table. */
import { resultOf, seatsOf } from "../match/history.ts";
import { PROTOCOL } from "../protocol/limits.ts";
import type { MatchEvent, Match as MatchState, State, Turn as TurnState } from "../protocol/schemas.ts";
import { type Match, personOf, phaseOf, seatOf, seatOnTurn, type Table } from "./table.ts";

/** Who is looking: a person, who may have done without the legal moves, or null for a watcher. */
export type Viewer = { id: string; legal: boolean } | null;

export interface StateOptions {
  now: number;
  watchers: number;
  /** The index from which the log is wanted. */
  from: number;
}

export function stateFor(table: Table, viewer: Viewer, { now, watchers, from }: StateOptions): State {
  const { id, game, listed, settings, match } = table;
  const person = viewer && personOf(table, viewer.id);
  const seat = person ? seatOf(table, person.id) : null;
  return {
    type: "state",
    protocol: PROTOCOL,
    now,
    table: { id, game: game.id, listed, settings },
    phase: phaseOf(table),
    startsAt: table.startsAt,
    people: table.people.map(({ id, name, away }) => {
      const { played = 0, won = 0 } = table.standings.findLast((each) => each.id === id) ?? {};
      return { id, name, present: away === null, played, won };
    }),
    watchers,
    you: person ? { id: person.id, seat } : null,
    match: match && matchFor(table, match, seat, viewer?.legal ?? false, from),
  };
}

const matchFor = (table: Table, match: Match, seat: number | null, legal: boolean, from: number): MatchState => ({
  number: match.number,
  seats: seatsOf(table.game, match),
  result: resultOf(table.game, match.history),
  log: { from, events: match.history.events.slice(from).map(withoutSecrets) },
  turn: turnFor(table, match, seat, legal),
  view: table.game.view(match.history.position, seat),
});

function turnFor(table: Table, { turn, history }: Match, seat: number | null, legal: boolean): TurnState | null {
  if (!turn) return null;
  const { game } = table;
  const shown = { id: turn.id, seat: seatOnTurn(table), startedAt: turn.startedAt, deadline: turn.deadline };
  if (seat !== shown.seat) return shown;
  if (turn.held) return { ...shown, held: game.writeMove(turn.held.move) };
  return legal ? { ...shown, legal: game.legal(history.position).map(game.writeMove) } : shown;
}

function withoutSecrets(event: MatchEvent): MatchEvent {
  if (event.type !== "move") return event;
  const { type, at, seat, move, auto } = event;
  return { type, at, seat, move, auto };
}
