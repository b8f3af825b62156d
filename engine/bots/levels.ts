import type { Game, Move, Sight } from "../game.ts";
import { pick, type Random } from "../random.ts";
import type { Budget } from "./budget.ts";
import { greedyMove } from "./greedy.ts";
import { searchMove } from "./search.ts";

export type { Budget };

export const LEVELS = ["random", "greedy", "search"] as const;
export type Level = (typeof LEVELS)[number];

/** A legal move for the seat on turn. Take `game` from the list of games, where it has its strategy. */
export function chooseMove(game: Game, sight: Sight, level: Level, random: Random, budget: Budget): Move {
  switch (level) {
    case "random":
      return pick(game.legal(game.imagine(sight, random)), random);
    case "greedy":
      return greedyMove(game, sight, random);
    case "search":
      return searchMove(game, sight, random, budget);
  }
}
