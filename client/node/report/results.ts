import type { Game } from "../../../engine/games/game.ts";
import { holdsItsOwn } from "../arena/ladder.ts";
import type { Standing } from "../arena/tally.ts";
import type { Rejected } from "../arena/trial.ts";
import type { PlayerHistory } from "./histories.ts";

export interface Ranked extends Standing {
  rank: number;
  entry?: string;
  history: PlayerHistory;
  notes: readonly string[];
}

/** All that a report is written from. */
export interface Results {
  game: Game;
  seats: number;
  turnMs: number;
  seed: number;
  played: number;
  /** The run was stopped before its end. */
  unfinished: boolean;
  /** The best first. */
  players: Ranked[];
  rejected: readonly Rejected[];
}

/** The strongest level against which the player got half the points or more: `none`, or empty if none was played. */
export function levelReached({ history: { levels } }: Ranked): string {
  return levels.length === 0 ? "" : (levels.findLast(holdsItsOwn)?.level ?? "none");
}
