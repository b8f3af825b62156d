import { type Game, type Move, NOBODY } from "../games/game.ts";
import type { SeatedMatch } from "../match/history.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Phase, Settings } from "../protocol/schemas.ts";

export interface Person {
  id: string;
  name: string;
  /** They joined with a key, so they can come back. */
  keyed: boolean;
  /** They joined from the server's own machine. */
  local: boolean;
  /** Null while they are connected. `outage` says that it was the server that went away. */
  away: { until: number; outage: boolean } | null;
}

export interface Standing {
  id: string;
  played: number;
  won: number;
}

export interface Turn {
  id: number;
  startedAt: number;
  deadline: number;
  /** A move that came early. Its draw is made when it is accepted. */
  held: { move: Move; drew?: number } | null;
}

export interface Match extends SeatedMatch {
  /** Null once the match is over. */
  turn: Turn | null;
}

/** One table's whole life. It is never changed: each step gives a new one. */
export interface Table {
  id: string;
  game: Game;
  listed: boolean;
  settings: Settings;
  /** The queue: the next match is seated from the front. */
  people: readonly Person[];
  /** The most recent players last. */
  standings: readonly Standing[];
  startsAt: number | null;
  match: Match | null;
  /** The last turn id given out. */
  turns: number;
  /** How many matches have been recorded. */
  recorded: number;
  /** Matches since the last newcomer or `start`. */
  streak: number;
  changedAt: number;
}

export const newTable = (id: string, game: Game, listed: boolean, settings: Settings, now: number): Table => ({
  id,
  game,
  listed,
  settings,
  people: [],
  standings: [],
  startsAt: null,
  match: null,
  turns: 0,
  recorded: 0,
  streak: 0,
  changedAt: now,
});

export type RunningMatch = Match & { turn: Turn };

export const running = ({ match }: Table): RunningMatch | null => (match?.turn ? (match as RunningMatch) : null);

export const phaseOf = (table: Table): Phase =>
  running(table) ? "playing" : table.startsAt === null ? "waiting" : "countdown";

export const personOf = (table: Table, id: string | null): Person | undefined =>
  table.people.find((person) => person.id === id);

export const presentAt = (table: Table): Person[] => table.people.filter(({ away }) => away === null);

export function seatOf({ match }: Table, id: string | null): number | null {
  const seat = match?.seats.findIndex((each) => each.id === id) ?? -1;
  return seat < 0 ? null : seat;
}

/** The person's seat, if they are still in a match that is running. */
export function playingSeatOf(table: Table, id: string | null): number | null {
  const match = running(table);
  const seat = seatOf(table, id);
  return match && seat !== null && table.game.status(match.history.position, seat) !== "out" ? seat : null;
}

export const seatOnTurn = ({ game, match }: Table): number => (match ? game.turn(match.history.position) : NOBODY);

/** The earliest that the turn's move may be played. */
export const paceEnd = (table: Table, turn: Turn): number => turn.startedAt + table.settings.paceMs;

/** When the next thing happens by itself: a match starts, a move is played, or somebody's grace ends. */
export function dueAt(table: Table): number {
  const turn = table.match?.turn;
  const next = turn ? (turn.held ? paceEnd(table, turn) : turn.deadline) : (table.startsAt ?? Infinity);
  return Math.min(next, ...table.people.map(({ away }) => away?.until ?? Infinity));
}

/** Each game has a table that is named for it and always exists. */
const isPermanent = (table: Table): boolean => table.id === table.game.id;

export const expiresAt = (table: Table): number =>
  isPermanent(table) ? Infinity : table.changedAt + (table.recorded > 0 ? LIMITS.keepMs : LIMITS.keepUnplayedMs);
