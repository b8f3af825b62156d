import { draw, type Game, NOBODY } from "../game.ts";
import type { Random } from "../random.ts";

/** Plays a position to its end, in place, and gives the winner. */
export function playOut(game: Game, position: unknown, random: Random): number | null {
  const quickMove = game.strategy?.quickMove ?? game.automatic;
  while (game.turn(position) !== NOBODY) {
    const move = quickMove(position, random);
    game.play(position, move, draw(game, move, random));
  }
  return game.result(position).winner;
}
