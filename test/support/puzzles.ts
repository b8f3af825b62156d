import { readFileSync } from "node:fs";
import { readPuzzles } from "../../engine/bots/puzzles/puzzle.ts";

export const puzzleFileOf = (game) =>
  JSON.parse(readFileSync(`${import.meta.dirname}/../../engine/bots/strategies/puzzles/${game}.json`, "utf8"));

export const puzzlesOf = (game) => readPuzzles(puzzleFileOf(game));
