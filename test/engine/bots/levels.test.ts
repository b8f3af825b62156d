import { describe, expect, test } from "vitest";
import { chooseMove, LEVELS } from "../../../engine/bots/levels.ts";
import { NOBODY, observe } from "../../../engine/games/game.ts";
import { games } from "../../../engine/games/list.ts";
import { seeded } from "../../../engine/random.ts";
import { levelPlayer, playMatch, winnerOf } from "../../support/bot-match.ts";
import { noughts } from "../games/noughts/game.ts";

function winsOf(game, level, rival, matches, playouts) {
  const random = seeded(7);
  const won = Array.from({ length: matches }, (_, match) => {
    const players = [0, 1].map((seat) => levelPlayer(game, seat === match % 2 ? level : rival, random, playouts));
    return winnerOf(game, playMatch(game, players, random)) === match % 2;
  });
  return won.filter(Boolean).length;
}

const opening = (game) => observe(game, game.start(game.deal(2, seeded(1))), 2);

describe.each([...games, noughts])("in $name", (game) => {
  test.each(LEVELS)("%s plays legal moves to the end, with any number of players", (level) => {
    const random = seeded(1);
    for (let seats = game.minPlayers; seats <= game.maxPlayers; seats++) {
      const histories = playMatch(game, Array(seats).fill(levelPlayer(game, level, random, 16)), random);
      expect(game.turn(histories.at(-1).position)).toBe(NOBODY);
    }
  });

  test("search beats random", () => {
    expect(winsOf(game, "search", "random", 6, 100)).toBeGreaterThanOrEqual(5);
  });
});

describe.each(games)("in $name", (game) => {
  test("greedy beats random", () => {
    expect(winsOf(game, "greedy", "random", 20)).toBeGreaterThanOrEqual(17);
  });

  test("search beats greedy", () => {
    expect(winsOf(game, "search", "greedy", 6, 400)).toBeGreaterThanOrEqual(4);
  });

  test("a seed and a budget in playouts settle the whole match", () => {
    const log = (seed) =>
      playMatch(game, Array(2).fill(levelPlayer(game, "search", seeded(seed), 100)), seeded(0)).at(-1).events;
    expect(log(1)).toEqual(log(1));
    expect(log(1)).not.toEqual(log(2));
  });

  test("search plays only a few moves in its head between looks at the clock, and none once time is up", () => {
    let played = 0;
    const play = (...args) => {
      played++;
      game.play(...args);
    };
    const histories = playMatch(game, Array(2).fill(levelPlayer(game, "greedy", seeded(1))), seeded(1));
    for (const { position } of histories.slice(0, -1)) {
      let looks = 0;
      const timeIsUp = () => {
        expect(played).toBeLessThan(1000);
        played = 0;
        return ++looks > 20;
      };
      chooseMove({ ...game, play }, observe(game, position, 2), "search", seeded(1), { timeIsUp });
      expect(looks).toBeLessThanOrEqual(21);
      if (looks > 20) expect(played).toBe(0);
      played = 0;
    }
  });

  test.each([
    ["no time", { timeIsUp: () => true }],
    ["no playouts", { playouts: 0 }],
    ["playouts that end before the time", { playouts: 10, timeIsUp: () => false }],
    ["no limit given", {}],
  ])("search has a legal move with %s", (_, budget) => {
    const move = chooseMove(game, opening(game), "search", seeded(1), budget);
    expect(game.legal(game.samplePosition(opening(game), seeded(1)))).toContain(move);
  });
});

test("with no strategy, greedy still takes a win", () => {
  const observation = { view: { marks: [0, 0, null, 1, 1, null, null, null, null] }, seat: 0, out: [false, false] };
  for (const seed of [1, 2, 3])
    expect(noughts.writeMove(chooseMove(noughts, observation, "greedy", seeded(seed), {}))).toBe("c1");
});
