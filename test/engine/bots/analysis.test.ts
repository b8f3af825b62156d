import { describe, expect, test } from "vitest";
import { analyse } from "../../../engine/bots/analysis.ts";
import { costliest, costOf } from "../../../engine/bots/verdict.ts";
import { trust } from "../../../engine/checked.ts";
import { NOBODY, readMove } from "../../../engine/game.ts";
import { findGame, games } from "../../../engine/games.ts";
import { seeded } from "../../../engine/random.ts";
import { afterDepartures, afterMove, begin } from "../../../engine/table/course.ts";
import { handOf } from "../../../engine/tiles/position.ts";
import { levelPlayer, playMatch } from "../../support/bot-match.ts";
import { colours, playUntil, sortMoves } from "../../support/colours-endings.ts";
import { noughts } from "../noughts/game.ts";

const tiles = findGame("tiles");
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
const step = (game, course, move, drew) => afterMove(game, course, { move, drew, auto: false, at: 0 });
const assess = (game, courses, playouts = 2000) => [...analyse(game, courses, playouts)];
const greedyMatch = (game, seats, seed) =>
  playMatch(game, Array(seats).fill(levelPlayer(game, "greedy", seeded(seed))), seeded(seed));

describe("in Colours", () => {
  /** The end of a match, played perfectly but for one move, if the winner ever has a way to lose. */
  function throwAway(seed) {
    const courses = playUntil(5, 2, seed).slice(-1);
    let blunder;
    while (courses.at(-1).position.turn !== NOBODY) {
      const { position } = courses.at(-1);
      const { winning, losing } = sortMoves(position);
      const errs = !blunder && courses.length > 1 && winning.length > 0 && losing.length > 0;
      if (errs) blunder = { number: courses.length, seat: position.turn, winning: winning.map(colours.writeMove) };
      courses.push(step(colours, courses.at(-1), errs ? losing[0] : (winning[0] ?? losing[0])));
    }
    return blunder ? [{ courses, blunder }] : [];
  }

  test("the move that threw away a forced win is flagged, and no other", () => {
    const cases = seeds(12).flatMap(throwAway);
    expect(cases.length).toBeGreaterThan(5);
    for (const { courses, blunder } of cases) {
      const { number, seat, winning } = blunder;
      const assessments = assess(colours, courses);
      const mistakes = costliest(assessments);
      expect(mistakes).toMatchObject([{ number, seat, played: { prospects: 0 }, best: { prospects: 1 } }]);
      expect(winning).toContain(mistakes[0].best.move);
      expect(assessments.map(({ chances }) => chances[seat])).toEqual(
        courses.map((_, index) => (index < number ? 1 : 0)),
      );
    }
  });
});

describe("in Tiles", () => {
  /** What a move settles at once: "won" or "lost" for its player, or nothing. */
  function outcome(course, move) {
    const { position } = step(tiles, course, move, 0);
    const winner = position.turn === NOBODY ? tiles.result(position).winner : null;
    return winner === null ? null : winner === course.position.turn ? "won" : "lost";
  }
  const movesThat = (result, course) => tiles.legal(course.position).filter((move) => outcome(course, move) === result);

  test("a player who could have won at once and lost instead is flagged, and shown the win", () => {
    const cases = seeds(30)
      .map((seed) => greedyMatch(tiles, 2, seed).at(-2))
      .filter((course) => movesThat("won", course).length > 0 && movesThat("lost", course).length > 0);
    expect(cases.length).toBeGreaterThan(3);
    for (const course of cases) {
      const mistakes = costliest(assess(tiles, [course, step(tiles, course, movesThat("lost", course)[0], 0)]));
      expect(mistakes).toMatchObject([{ number: 1, played: { prospects: 0 }, best: { prospects: 1 } }]);
      expect(movesThat("won", course).map(tiles.writeMove)).toContain(mistakes[0].best.move);
    }
  });

  function withHand(course, seat, hand) {
    const position = tiles.copy(course.position);
    position.hands.set(hand, seat * hand.length);
    return { ...course, position };
  }

  /** Each move, and the tile drawn. The last but two sends the first player into the corner, a dead end. */
  const DEAD_END = `place a2 4 2 +3, place d5 1 1 +9, enter a2 6, enter d5 0, place a3 2 1 +9, place d4 4 0 +5,
    place b3 7 1 +5, place c4 8 3 +5, place b4 3 3 +0, place a4 9 1 +6, place b5 9 0 +0, place b2 6 0 +0, place a5 0 0 +0`;

  test("a move into a forced loss is flagged, and neither the move before it nor the one that goes off the board", () => {
    const courses = [
      begin(tiles, 2, {
        hands: [
          [9, 4, 2, 7],
          [1, 8, 4, 1],
        ],
      }),
    ];
    for (const [move, drew] of DEAD_END.split(",").map((text) => text.split("+"))) {
      const course = courses.at(-1);
      courses.push(step(tiles, course, trust(readMove(tiles, course.position, move)), drew && Number(drew)));
    }
    for (const tile of seeds(11)) {
      expect(movesThat("lost", withHand(courses.at(-2), 0, [tile, tile, tile, tile]))).toHaveLength(4);
    }
    expect(costliest(assess(tiles, courses.slice(-5)))).toMatchObject([
      { seat: 0, played: { move: "place b5 9 0", prospects: 0 } },
    ]);
  });

  test("the other hands change the graph, but never the verdict on a move", () => {
    let graphsChanged = 0;
    for (const seed of seeds(6)) {
      const courses = greedyMatch(tiles, 2, seed);
      const [course, next] = courses.slice(-3);
      const rival = 1 - course.position.turn;
      const otherHand = handOf(course.position, rival).map(() => 6);
      const [real, other] = [course, withHand(course, rival, otherHand)].map(
        (first) => analyse(tiles, [first, next, courses.at(-1)], 500).next().value,
      );
      expect(other.verdict).toEqual(real.verdict);
      if (other.chances.join() !== real.chances.join()) graphsChanged++;
    }
    expect(graphsChanged).toBeGreaterThan(0);
  });
});

describe.each([...games, noughts])("in $name", (game) => {
  const courses = greedyMatch(game, game.maxPlayers, 3);

  test("a full table gets chances for every position and a verdict on every move, the same each time", () => {
    const assessments = assess(game, courses, 40);
    expect(assessments).toEqual(assess(game, courses, 40));
    const moves = courses.at(-1).events.filter(({ type }) => type === "move");
    expect(assessments.map(({ verdict }) => verdict && [verdict.seat, verdict.played.move])).toEqual([
      ...moves.map(({ seat, move }) => [seat, move]),
      null,
    ]);
    for (const [index, { chances, verdict }] of assessments.slice(0, -1).entries()) {
      expect(chances.reduce((sum, chance) => sum + chance)).toBeLessThan(1.0001);
      expect(costOf(verdict)).toBeGreaterThanOrEqual(0);
      trust(readMove(game, courses[index].position, verdict.best.move));
    }
    expect(assessments.at(-1).chances.indexOf(1)).toBe(game.result(courses.at(-1).position).winner ?? -1);
  });

  test("leaving is not judged as a move", () => {
    const leavers = seeds(game.maxPlayers - 1).map((seat) => ({ seat, reason: "left" }));
    const assessments = assess(game, [courses[0], afterDepartures(game, courses[0], leavers, 0)], 40);
    expect(assessments.map(({ verdict }) => verdict)).toEqual([null, null]);
    expect(assessments[1].chances.at(-1)).toBe(1);
  });

  test("an unfinished match is refused", () => {
    expect(() => assess(game, courses.slice(0, -1))).toThrow("not finished");
  });
});

test("a game with no strategy has its losing move flagged too", () => {
  const courses = [begin(noughts, 2, {})];
  for (const move of ["a1", "b2", "b1", "c1", "c2", "a3"]) {
    courses.push(step(noughts, courses.at(-1), trust(noughts.parseMove(move))));
  }
  expect(costliest(assess(noughts, courses))).toMatchObject([{ number: 5, best: { move: "a3" } }]);
});

test("the costliest moves are the five worst that cost much, in the order of play", () => {
  const costing = (costs) =>
    costs.map((cost) => ({
      chances: [],
      verdict: { seat: 0, played: { move: "", prospects: 0 }, best: { move: "", prospects: cost } },
    }));
  const numbers = (costs) => costliest(costing(costs)).map(({ number }) => number);
  expect(numbers([0.3, 0.2, 0.9, 0.5, 0.4, 0, 0.6])).toEqual([1, 3, 4, 5, 7]);
  expect(numbers([0.1, 0.5, 0.05])).toEqual([2]);
});
