import { draw, type Game, type Move, NOBODY, type Sight } from "../game.ts";
import { pick, type Random } from "../random.ts";

const WON = Number.POSITIVE_INFINITY;
const LOST = Number.NEGATIVE_INFINITY;
const NOBODY_WON = -Number.MAX_VALUE;

/** Looks one move ahead, and takes any of those that the game judges best. */
export function greedyMove(game: Game, sight: Sight, random: Random): Move {
  const position = game.imagine(sight, random);
  const after = game.copy(position);
  const moves = game.legal(position);
  const values = moves.map((move) => {
    game.play(game.copy(position, after), move, draw(game, move, random));
    return standing(game, after, sight.seat);
  });
  const most = Math.max(...values);
  return pick(
    moves.filter((_, index) => values[index] === most),
    random,
  );
}

function standing(game: Game, position: unknown, seat: number): number {
  if (game.turn(position) === NOBODY) {
    const { winner } = game.result(position);
    return winner === null ? NOBODY_WON : winner === seat ? WON : LOST;
  }
  return game.status(position, seat) === "out" ? LOST : (game.strategy?.judge?.(position, seat) ?? 0);
}
