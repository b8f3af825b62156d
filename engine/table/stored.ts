import { unwrap } from "../checked.ts";
import type { Game } from "../games/game.ts";
import { replay } from "../match/replay.ts";
import type { MatchEvent } from "../protocol/schemas.ts";
import type { Random } from "../random.ts";
import { step } from "./step.ts";
import type { Match, Table, Turn } from "./table.ts";
import { paceEnd } from "./table.ts";

/** Raise this with any change to `StoredTable`, and teach `migrate` to read every earlier format. */
export const TABLE_FORMAT = 2;

/** A match is stored as its setup and its log, in the public notation. So a game is free to change its insides. */
interface StoredMatch extends Omit<Match, "history" | "turn"> {
  setup: unknown;
  log: StoredEvent[];
  turn: (Omit<Turn, "held"> & { held: { move: string; drew?: number } | null }) | null;
}

/** Terse, so that a whole table fits one page of the database. Times count from the match's start. */
type StoredEvent =
  | [type: "move" | "auto", after: number, seat: number, move: string, drew?: number]
  | [type: "out", after: number, seat: number, reason: string]
  | [type: "blocked", after: number, seat: number];

interface StoredTable extends Omit<Table, "game" | "match"> {
  game: string;
  match: StoredMatch | null;
}

export const pack = (table: Table): string =>
  JSON.stringify({ ...table, game: table.game.id, match: table.match && packMatch(table.game, table.match) });

function packMatch(game: Game, { number, seats, startedAt, history: { setup, events }, turn }: Match): StoredMatch {
  const held = turn?.held ? { ...turn.held, move: game.writeMove(turn.held.move) } : null;
  const log = events.map((event) => packEvent(event, event.at - startedAt));
  return { number, seats, startedAt, setup, log, turn: turn && { ...turn, held } };
}

function packEvent(event: MatchEvent, after: number): StoredEvent {
  if (event.type === "blocked") return ["blocked", after, event.seat];
  if (event.type === "out") return ["out", after, event.seat, event.reason];
  const type = event.auto ? "auto" : "move";
  return event.drew === undefined
    ? [type, after, event.seat, event.move]
    : [type, after, event.seat, event.move, event.drew];
}

/**
 * Brings a table from an earlier format up to date. Format 1 left a held move in the row after it had been played:
 * the only trace is an alarm later than the move's pace, which was set for the pace after the move.
 */
export function migrate(table: Table, format: number, alarm: number | null, random: Random): Table {
  const turn = table.match?.turn;
  if (format > 1 || !turn?.held || alarm === null || alarm <= paceEnd(table, turn)) return table;
  return step(table, { type: "tick" }, alarm - table.settings.paceMs, random).table;
}

export function unpack(text: string, games: readonly Game[]): Table {
  const stored: StoredTable = JSON.parse(text);
  const game = games.find(({ id }) => id === stored.game);
  if (!game) throw new Error(`The stored table plays "${stored.game}", which this server does not have.`);
  return { ...stored, game, match: stored.match && unpackMatch(game, stored.match) };
}

function unpackMatch(game: Game, { number, seats, startedAt, setup, log, turn }: StoredMatch): Match {
  const events = log.map((event) => unpackEvent(event, startedAt + event[1]));
  const histories = unwrap(replay(game, seats.length, setup, events));
  const held = turn?.held ? { ...turn.held, move: unwrap(game.parseMove(turn.held.move)) } : null;
  return { number, seats, startedAt, history: histories[histories.length - 1], turn: turn && { ...turn, held } };
}

function unpackEvent(event: StoredEvent, at: number): MatchEvent {
  const seat = event[2];
  if (event[0] === "blocked") return { type: "blocked", at, seat };
  if (event[0] === "out") return { type: "out", at, seat, reason: event[3] };
  return { type: "move", at, seat, move: event[3], auto: event[0] === "auto", drew: event[4] };
}
