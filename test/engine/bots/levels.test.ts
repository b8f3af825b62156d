import { describe, expect, test } from "vitest";
import { chooseMove, LEVELS } from "../../../engine/bots/levels.ts";
import { NOBODY } from "../../../engine/game.ts";
import { games } from "../../../engine/games.ts";
import { seeded } from "../../../engine/random.ts";
import { playMatch } from "../../support/bot-match.ts";

const bot = (game, level, random, playouts) => (sight) => chooseMove(game, sight, level, random, { playouts });

describe.each(games)("in $name", (game) => {
  test.each(LEVELS)("%s plays legal moves to the end, with any number of players", (level) => {
    const random = seeded(1);
    for (let seats = game.minPlayers; seats <= game.maxPlayers; seats++) {
      const courses = playMatch(game, Array(seats).fill(bot(game, level, random, 100)), random);
      expect(game.turn(courses.at(-1).position)).toBe(NOBODY);
    }
  });
});
