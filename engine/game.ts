import type { Checked } from "./checked.ts";
import type { Random } from "./random.ts";
import type { Strategy } from "./strategy.ts";

/** A move, packed into a small whole number in whatever way suits its game. */
export type Move = number;

/** Whose turn it is once the match is over. */
export const NOBODY = -1;

/** `blocked` is for a player who has been skipped for want of a move, and will never have one again. */
export type Status = "playing" | "blocked" | "out";

export interface Result {
  winner: number | null;
  reason: string;
}

/** What the player on turn knows. */
export interface Sight<View = unknown> {
  view: View;
  seat: number;
  /** For each seat, whether it is out. */
  out: readonly boolean[];
}

/**
 * What a game must provide. A position is the game's own business and is never stored: a match is kept as its
 * setup and its events. `play` and `remove` change the position in place, so that search need not allocate.
 */
export interface Game<Position = unknown, View = unknown, Setup = unknown> {
  id: string;
  name: string;
  minPlayers: number;
  maxPlayers: number;
  /** JSON Schemas for the published contract. */
  schemas: { view: object; setup: object };

  /** Who sits, at most `seats` of them, and in what order. */
  seat<T>(line: readonly T[], seats: number, random: Random): T[];
  /** Every chance outcome that comes before the first move, as plain JSON. */
  deal(seats: number, random: Random): Setup;
  parseSetup(value: unknown, seats: number): Checked<Setup>;
  start(setup: Setup): Position;
  /** With `into`, a position of the same match, it overwrites that instead of allocating. */
  copy(position: Position, into?: Position): Position;

  /** The seat on turn, or `NOBODY`. */
  turn(position: Position): number;
  status(position: Position, seat: number): Status;
  /** Each distinct move of the seat on turn, once. */
  legal(position: Position): Move[];
  parseMove(text: string): Checked<Move>;
  writeMove(move: Move): string;
  /** The move as it will be played, or why it can't be, in words for the player. */
  check(position: Position, move: Move): Checked<Move>;
  /** The clock's move. */
  automatic(position: Position, random: Random): Move;
  /** How many equally likely things can be drawn after this move: 0 if nothing is. */
  draws?(move: Move): number;
  /** Plays a move that has passed `check`. `drew` is below `draws(move)`, where that is not 0. */
  play(position: Position, move: Move, drew?: number): void;
  /** The reason that is logged when a move puts somebody out, in a game where one can. */
  outReason?: string;

  /** Whether this player's part is done, so that leaving the table doesn't put them out. */
  mayLeave?(position: Position, seat: number): boolean;
  /** Puts these players out together. */
  remove(position: Position, seats: readonly number[]): void;
  /** How the match ended, once the turn is `NOBODY`'s. */
  result(position: Position): Result;

  /** What a seat may know, or a watcher for null, as plain JSON. */
  view(position: Position, seat: number | null): View;
  /** A position that agrees with the sight, with whatever is hidden drawn at random. */
  imagine(sight: Sight<View>, random: Random): Position;
  /** Added in the list of games, so that a page that only shows a game does not load it. */
  strategy?: Strategy<Position>;
  /** A view as lines of plain text. It is added in the list of games too. */
  picture?(view: View): string[];
}

/** What the seat on turn knows of a position. */
export function sightOf<Position, View>(game: Game<Position, View>, position: Position, seats: number): Sight<View> {
  const seat = game.turn(position);
  const out = Array.from({ length: seats }, (_, each) => game.status(position, each) === "out");
  return { view: game.view(position, seat), seat, out };
}

/** The chance outcome that goes with a move, if it has one. */
export function draw(game: Game, move: Move, random: Random): number | undefined {
  const outcomes = game.draws?.(move) ?? 0;
  return outcomes > 0 ? random(outcomes) : undefined;
}

/** A written move, read and checked for the seat on turn. */
export function readMove<Position>(game: Game<Position>, position: Position, text: string): Checked<Move> {
  const parsed = game.parseMove(text);
  return parsed.ok ? game.check(position, parsed.value) : parsed;
}
