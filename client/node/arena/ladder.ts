/** Where each program stands against the built-in levels. These matches are no part of the ranking. */
import { type Level, NUMBERED_LEVELS } from "../../../engine/bots/level-names.ts";
import { inParallel } from "./jobs.ts";
import { playMatch } from "./match.ts";
import { dealFor } from "./plan.ts";
import type { ReadyPlayer } from "./players.ts";
import type { TournamentOptions } from "./tournament.ts";

/** The weakest first. */
export const LADDER: readonly Level[] = NUMBERED_LEVELS;

export interface LevelScore {
  level: Level;
  points: number;
  matches: number;
}

export const holdsItsOwn = ({ points, matches }: LevelScore): boolean => points >= matches / 2;

/**
 * Each program plays one level after another, head to head, until it gets under half the points against two in a row.
 * One may be bad luck, but the rest are slow, and would tell nothing more. Every program gets the same deals.
 */
export function climbLadder(
  options: TournamentOptions & { seed: number; levelMatches: number },
  onClimbed: (player: ReadyPlayer, scores: LevelScore[]) => void,
): Promise<void> {
  const { kept, levelMatches: matches } = options;
  const programs = options.players.filter((player) => "program" in player);
  return inParallel(options.jobs, programs, async (player, getThinker) => {
    const scores: LevelScore[] = [];
    for (const level of LADDER) {
      const rival: ReadyPlayer = { name: level, id: `level ${level}`, given: level, level };
      const score = { level, points: 0, matches };
      for (let played = 0; played < matches; played++) {
        const seat = played % 2;
        const seated = seat === 0 ? [player, rival] : [rival, player];
        const scheduled = { number: played + 1, seats: [], deal: dealFor(options.seed, level, played >> 1) };
        const known = kept?.recall(seated, scheduled);
        const entrants = seated.map((each) => ({ player: each, withdrawn: false }));
        const result = known ?? (await playMatch(options, scheduled, entrants, getThinker));
        if (!known) kept?.keep(seated, scheduled, result);
        score.points += result.seats[seat].points;
      }
      scores.push(score);
      if (scores.length >= 2 && !scores.slice(-2).some(holdsItsOwn)) break;
    }
    onClimbed(player, scores);
  });
}
