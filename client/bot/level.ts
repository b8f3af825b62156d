import { type Budget, chooseMove, type Level } from "../../engine/bots/levels.ts";
import { quote } from "../../engine/checked.ts";
import { findGame } from "../../engine/games.ts";
import { seeded } from "../../engine/random.ts";
import { type Bot, msLeft, type TurnState } from "./bot.ts";

export const DEFAULT_THINK_MS = 500;

export const anySeed = (): number => Math.floor(Math.random() * 2 ** 32);

/** A level's written move. With a budget in playouts alone, the same seed gives the same move. */
export function levelMove({ table, you, match }: TurnState, level: Level, seed: number, budget: Budget): string {
  const game = findGame(table.game);
  if (!game) throw new Error(`This version of Parlour does not know the game ${quote(table.game)}.`);
  const sight = { view: match.view, seat: you.seat, out: match.seats.map(({ out }) => out) };
  return game.writeMove(chooseMove(game, sight, level, seeded(seed), budget));
}

/** Part of the turn is kept for the state's journey here and the move's journey back. */
export function thinkingTime(state: TurnState, thinkMs: number): number {
  const left = msLeft(state);
  return Math.min(thinkMs, left - Math.min(left / 2, 1000));
}

/** A level as a bot. It thinks on the thread that calls it. */
export function levelBot(level: Level, thinkMs = DEFAULT_THINK_MS): Bot {
  return (state) => {
    const until = performance.now() + thinkingTime(state, thinkMs);
    return levelMove(state, level, anySeed(), { timeIsUp: () => performance.now() >= until });
  };
}
