import { expect, test } from "vitest";
import { puzzleOfDay, streakOn } from "../../../../engine/bots/puzzles/daily.ts";
import { readPuzzles } from "../../../../engine/bots/puzzles/puzzle.ts";
import { puzzleFileOf, puzzlesOf } from "../../../support/puzzles.ts";

test("every puzzle has its day before any comes again, and a month has every difficulty", () => {
  const puzzles = puzzlesOf("tiles");
  const days = puzzles.map((_, day) => puzzleOfDay(puzzles, 20_800 + day));
  expect(new Set(days).size).toBe(puzzles.length);
  expect(new Set(days.slice(0, 30).map(({ difficulty }) => difficulty)).size).toBe(3);
});

test.for([
  [[], 0],
  [[10], 1],
  [[8, 9], 2],
  [[8, 9, 10], 3],
  [[6, 7, 9, 10], 2],
  [[7, 8], 0],
  [[10, 11], 1],
])("with the days %j solved, the streak on day 10 is %i", ([solved, streak]) => {
  expect(streakOn(10, (day) => solved.includes(day))).toBe(streak);
});

test("puzzles in a later format are refused", () => {
  expect(() => readPuzzles({ ...puzzleFileOf("tiles"), format: 2 })).toThrow(/format 2/);
});
