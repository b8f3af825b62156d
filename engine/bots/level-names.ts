/** The levels' names, apart from their play, so that a page or a command can list them without loading a search. */

export const NUMBERED_LEVELS = [
  "level1",
  "level2",
  "level3",
  "level4",
  "level5",
  "level6",
  "level7",
  "level8",
] as const;
export type NumberedLevel = (typeof NUMBERED_LEVELS)[number];

export const LEVELS = ["random", "greedy", "search", ...NUMBERED_LEVELS, "master"] as const;
export type Level = (typeof LEVELS)[number];

export const isNumbered = (level: Level): level is NumberedLevel => NUMBERED_LEVELS.some((each) => each === level);

/** Whether it plays by a game's weights. */
export const isLearned = (level: Level): boolean => level === "master" || isNumbered(level);

/** The level that somebody means by a word, where "3" is `level3`. */
export function findLevel(word: string): Level | undefined {
  const name = word.trim().toLowerCase();
  return LEVELS.find((level) => level === name || level === `level${name}`);
}
