import { type Budget, chooseMove, LEVELS, type Level } from "../../engine/bots/levels.ts";
import { quote } from "../../engine/checked.ts";
import type { Game, Observation } from "../../engine/games/game.ts";
import { findGame, games } from "../../engine/games/list.ts";
import { seeded } from "../../engine/random.ts";
import { msLeft, type TurnState } from "./bot.ts";

export const DEFAULT_THINK_MS = 500;

export const anySeed = (): number => Math.floor(Math.random() * 2 ** 32);

export function gameOf(id: string): Game {
  const game = findGame(id);
  if (!game) throw new Error(`The game ${quote(String(id))} is not one of ${games.map((each) => each.id).join(", ")}.`);
  return game;
}

/** For callers whom no compiler has checked. */
export function knownLevel(level: Level): Level {
  if (!LEVELS.includes(level)) throw new Error(`The level ${quote(String(level))} is not one of ${LEVELS.join(", ")}.`);
  return level;
}

export const observationIn = ({ you, match }: TurnState): Observation => ({
  view: match.view,
  seat: you.seat,
  out: match.seats.map(({ out }) => out),
});

/** A level's written move. With a budget in playouts alone, the same seed gives the same move. */
export function levelMove(state: TurnState, level: Level, seed: number, budget: Budget): string {
  const game = gameOf(state.table.game);
  return game.writeMove(chooseMove(game, observationIn(state), level, seeded(seed), budget));
}

/** Part of the turn is kept for the state's journey here and the move's journey back. */
export function thinkingTime(state: TurnState, thinkMs: number): number {
  const left = msLeft(state);
  return Math.min(thinkMs, left - Math.min(left / 2, 1000));
}

/** A level as a bot. It thinks on the thread that calls it. */
export function levelBot(level: Level, thinkMs = DEFAULT_THINK_MS): (state: TurnState) => string {
  knownLevel(level);
  return (state) => {
    const until = performance.now() + thinkingTime(state, thinkMs);
    return levelMove(state, level, anySeed(), { timeIsUp: () => performance.now() >= until });
  };
}
