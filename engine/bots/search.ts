import type { Game, Move, Sight } from "../game.ts";
import type { Random } from "../random.ts";
import { type Budget, portion, spending } from "./budget.ts";
import { solverFor } from "./solver.ts";
import { candidates, favourite, grow, plant } from "./tree.ts";

const PLAYOUTS_IN_A_ROUND = 256;
/** Real rivals err more than those in the tree, so a match that nobody wins is worth only this much of its share. */
const CONTENT_WITH_STALEMATE = 0.6;

/**
 * Near the end, the solver and the tree take turns, since nobody knows how much time is left. A forced win is played
 * at once. Without one, the tree finds the move that gives the others most room to go wrong.
 */
export function searchMove(game: Game, sight: Sight, random: Random, budget: Budget): Move {
  const spend = spending(budget);
  const imagine = () => game.imagine(sight, random);
  const position = imagine();
  const moves = candidates(game, position);
  const tree = plant(game, sight.out.length, imagine, moves);
  tree.stalemate *= CONTENT_WITH_STALEMATE;
  const solver = solverFor(game, position, sight.seat);
  while (solver && spend(0)) {
    const winning = solver.winningMove(position, portion(spend, 3 * PLAYOUTS_IN_A_ROUND));
    if (winning === null) break;
    if (winning !== undefined) return winning;
    grow(tree, random, portion(spend, PLAYOUTS_IN_A_ROUND));
  }
  if (moves.length > 1) grow(tree, random, spend);
  return favourite(tree);
}
