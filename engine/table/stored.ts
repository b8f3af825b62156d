import { trust } from "../checked.ts";
import type { Game } from "../game.ts";
import type { MatchEvent } from "../protocol.ts";
import { jsonOf, members } from "./json.ts";
import { replay } from "./replay.ts";
import type { Match, Table, Turn } from "./table.ts";

/** Raise this with any change to `StoredTable`, and teach `unpack` to read every earlier format. */
export const TABLE_FORMAT = 1;

/** A match is stored as its setup and its log, in the public notation. So a game is free to change its insides. */
interface StoredMatch extends Omit<Match, "course" | "turn"> {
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

export function pack(table: Table): string {
  const { id, game, listed, settings, people, standings, startsAt, match, turns, recorded, streak, changedAt } = table;
  const small: Omit<StoredTable, "settings" | "people" | "standings" | "match"> = {
    id,
    game: game.id,
    listed,
    startsAt,
    turns,
    recorded,
    streak,
    changedAt,
  };
  const large = `"settings":${jsonOf(settings)},"people":${jsonOf(people)},"standings":${jsonOf(standings)}`;
  return `{${members(small)},${large},"match":${match && packMatch(game, match)}}`;
}

function packMatch(game: Game, { number, seats, startedAt, course: { setup, events }, turn }: Match): string {
  const held = turn?.held ? { ...turn.held, move: game.writeMove(turn.held.move) } : null;
  const small: Omit<StoredMatch, "seats" | "log"> = { number, startedAt, setup, turn: turn && { ...turn, held } };
  return `{${members(small)},"seats":${jsonOf(seats)},"log":[${packLog(events, events.length, startedAt)}]}`;
}

/** The text of a log, kept by its last event, so that each move adds to it instead of writing it all again. */
const packedLogs = new WeakMap<MatchEvent, string>();

function packLog(events: readonly MatchEvent[], length: number, startedAt: number): string {
  if (length === 0) return "";
  const last = events[length - 1];
  let text = packedLogs.get(last);
  if (text === undefined) {
    const added = JSON.stringify(packEvent(last, last.at - startedAt));
    // `join` gives a flat string. With `+`, every write would walk a chain of all the events so far.
    text = length > 1 ? [packLog(events, length - 1, startedAt), added].join() : added;
    packedLogs.set(last, text);
  }
  return text;
}

function packEvent(event: MatchEvent, after: number): StoredEvent {
  if (event.type === "blocked") return ["blocked", after, event.seat];
  if (event.type === "out") return ["out", after, event.seat, event.reason];
  const type = event.auto ? "auto" : "move";
  return event.drew === undefined
    ? [type, after, event.seat, event.move]
    : [type, after, event.seat, event.move, event.drew];
}

export function unpack(text: string, games: readonly Game[]): Table {
  const stored: StoredTable = JSON.parse(text);
  const game = games.find(({ id }) => id === stored.game);
  if (!game) throw new Error(`The stored table plays "${stored.game}", which this server does not have.`);
  return { ...stored, game, match: stored.match && unpackMatch(game, stored.match) };
}

function unpackMatch(game: Game, { number, seats, startedAt, setup, log, turn }: StoredMatch): Match {
  const events = log.map((event) => unpackEvent(event, startedAt + event[1]));
  const courses = trust(replay(game, seats.length, setup, events));
  const held = turn?.held ? { ...turn.held, move: trust(game.parseMove(turn.held.move)) } : null;
  return { number, seats, startedAt, course: courses[courses.length - 1], turn: turn && { ...turn, held } };
}

function unpackEvent(event: StoredEvent, at: number): MatchEvent {
  const seat = event[2];
  if (event[0] === "blocked") return { type: "blocked", at, seat };
  if (event[0] === "out") return { type: "out", at, seat, reason: event[3] };
  return { type: "move", at, seat, move: event[3], auto: event[0] === "auto", drew: event[4] };
}
