import { chooseMove } from "../../engine/bots/levels.ts";
import { trust } from "../../engine/checked.ts";
import { draw, NOBODY, sightOf } from "../../engine/game.ts";
import { afterMove, begin } from "../../engine/table/course.ts";

/** Plays a match between `(sight) => move` players, one for each seat, and gives the course before and after each move. */
export function playMatch(game, players, random) {
  const courses = [begin(game, players.length, game.deal(players.length, random))];
  for (let course = courses[0]; game.turn(course.position) !== NOBODY; courses.push(course)) {
    const sight = sightOf(game, course.position, players.length);
    const move = trust(game.check(course.position, players[sight.seat](sight)));
    course = afterMove(game, course, { move, drew: draw(game, move, random), auto: false, at: 0 });
  }
  return courses;
}

export const winnerOf = (game, courses) => game.result(courses.at(-1).position).winner;

export const levelPlayer = (game, level, random, playouts) => (sight) =>
  chooseMove(game, sight, level, random, { playouts });
