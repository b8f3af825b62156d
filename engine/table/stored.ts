import { trust } from "../checked.ts";
import type { Game } from "../game.ts";
import type { MatchEvent } from "../protocol.ts";
import { replay } from "./replay.ts";
import type { Match, Table, Turn } from "./table.ts";

/** Raise this with any change to `StoredTable`, and teach `unpack` to read every earlier format. */
export const TABLE_FORMAT = 1;

/** A match is stored as its setup and its log, in the public notation. So a game is free to change its insides. */
interface StoredMatch extends Omit<Match, "course" | "turn"> {
  setup: unknown;
  events: readonly MatchEvent[];
  turn: (Omit<Turn, "held"> & { held: { move: string; drew?: number } | null }) | null;
}

interface StoredTable extends Omit<Table, "game" | "match"> {
  game: string;
  match: StoredMatch | null;
}

export function pack(table: Table): string {
  const { game, match } = table;
  const stored: StoredTable = { ...table, game: game.id, match: match && packMatch(game, match) };
  return JSON.stringify(stored);
}

function packMatch(game: Game, { number, seats, startedAt, course: { setup, events }, turn }: Match): StoredMatch {
  const held = turn?.held ? { ...turn.held, move: game.writeMove(turn.held.move) } : null;
  return { number, seats, startedAt, setup, events, turn: turn && { ...turn, held } };
}

export function unpack(text: string, games: readonly Game[]): Table {
  const stored: StoredTable = JSON.parse(text);
  const game = games.find(({ id }) => id === stored.game);
  if (!game) throw new Error(`The stored table plays "${stored.game}", which this server does not have.`);
  return { ...stored, game, match: stored.match && unpackMatch(game, stored.match) };
}

function unpackMatch(game: Game, { number, seats, startedAt, setup, events, turn }: StoredMatch): Match {
  const courses = trust(replay(game, seats.length, setup, events));
  const held = turn?.held ? { ...turn.held, move: trust(game.parseMove(turn.held.move)) } : null;
  return { number, seats, startedAt, course: courses[courses.length - 1], turn: turn && { ...turn, held } };
}
