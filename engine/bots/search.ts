import type { Game, Move, Sight } from "../game.ts";
import type { Random } from "../random.ts";
import { type Budget, spending } from "./budget.ts";
import { candidates, favourite, grow, plant } from "./tree.ts";

export function searchMove(game: Game, sight: Sight, random: Random, budget: Budget): Move {
  const imagine = () => game.imagine(sight, random);
  const moves = candidates(game, imagine());
  if (moves.length === 1) return moves[0];
  const tree = plant(game, sight.out.length, moves);
  grow(tree, imagine, random, spending(budget));
  return favourite(tree);
}
