import { draw, type Game, type Move, NOBODY, type Observation } from "../games/game.ts";
import { pick, type Random } from "../random.ts";
import { type Budget, portion, spending } from "./budget.ts";
import { solverFor } from "./solver.ts";
import { strategyOf } from "./strategies/list.ts";
import { bestMove, candidates, createTree, growTree } from "./tree.ts";

export type { Budget };

export const LEVELS = ["random", "greedy", "search"] as const;
export type Level = (typeof LEVELS)[number];

/** A legal move for the seat on turn. */
export function chooseMove(game: Game, observation: Observation, level: Level, random: Random, budget: Budget): Move {
  switch (level) {
    case "random":
      return pick(game.legal(game.samplePosition(observation, random)), random);
    case "greedy":
      return greedyMove(game, observation, random);
    case "search":
      return searchMove(game, observation, random, budget);
  }
}

const WON = Number.POSITIVE_INFINITY;
const LOST = Number.NEGATIVE_INFINITY;
const NOBODY_WON = -Number.MAX_VALUE;

/** Looks one move ahead, and takes any of those that the game evaluates best. */
function greedyMove(game: Game, observation: Observation, random: Random): Move {
  const position = game.samplePosition(observation, random);
  const after = game.copy(position);
  const moves = game.legal(position);
  const values = moves.map((move) => {
    game.play(game.copy(position, after), move, draw(game, move, random));
    return valueFor(game, after, observation.seat);
  });
  const most = Math.max(...values);
  return pick(
    moves.filter((_, index) => values[index] === most),
    random,
  );
}

function valueFor(game: Game, position: unknown, seat: number): number {
  if (game.turn(position) === NOBODY) {
    const { winner } = game.result(position);
    return winner === null ? NOBODY_WON : winner === seat ? WON : LOST;
  }
  return game.status(position, seat) === "out" ? LOST : (strategyOf(game).evaluate?.(position, seat) ?? 0);
}

const PLAYOUTS_IN_A_ROUND = 256;
/** Real rivals err more than those in the tree, so a match that nobody wins is worth only this much of its share. */
const DRAW_DISCOUNT = 0.6;

/**
 * Near the end, the solver and the tree take turns, since nobody knows how much time is left. A forced win is played
 * at once. Without one, the tree finds the move that gives the others most room to go wrong.
 */
function searchMove(game: Game, observation: Observation, random: Random, budget: Budget): Move {
  const spend = spending(budget);
  const samplePosition = () => game.samplePosition(observation, random);
  const position = samplePosition();
  const moves = candidates(game, position);
  const tree = createTree(game, observation.out.length, samplePosition, moves);
  tree.drawValue *= DRAW_DISCOUNT;
  const solver = solverFor(game, position, observation.seat);
  while (solver && spend(0)) {
    const winning = solver.winningMove(position, portion(spend, 3 * PLAYOUTS_IN_A_ROUND));
    if (winning === null) break;
    if (winning !== undefined) return winning;
    growTree(tree, random, portion(spend, PLAYOUTS_IN_A_ROUND));
  }
  if (moves.length > 1) growTree(tree, random, spend);
  return bestMove(tree);
}
