/** What a club's step is given, and what it gives back. */
import type { ClubMatch, EventInfo, PairingInfo, StandingInfo } from "../protocol/clubs.ts";
import type { MatchRecord } from "../protocol/schemas.ts";
import type { Refusal } from "../refusals.ts";
import type { TableOrder } from "../table/table.ts";
import type { Club } from "./club.ts";

/** What the shell knows, or the operator decides. */
export interface Context {
  now: number;
  /** The ids of the members who have a connection. */
  present: ReadonlySet<string>;
  newTableId(): string;
  /** Gives the same text for names that look alike. */
  skeleton(name: string): string;
  /** What the club may still write today. */
  rowsLeft: number;
  /** What a ladder may write in a day. */
  ladderRows: number;
}

/** What is stored once and never changes, in the same transaction as the club. */
export type History =
  | { type: "match"; summary: ClubMatch; record: MatchRecord }
  | { type: "pairing"; event: number; pairing: PairingInfo }
  | { type: "event"; event: EventInfo }
  | { type: "season"; number: number; standings: StandingInfo[] };

export type Effect =
  | History
  | { type: "refused"; refusal: Refusal }
  /** From here on, the sender's connection is this member. */
  | { type: "joined"; member: string }
  /** From here on, this member's connections are watchers. */
  | { type: "unseated"; member: string; refusal?: Refusal }
  /** Make these tables, once the club is stored, and come back with `made`. Making one twice is harmless. */
  | { type: "tables"; orders: TableOrder[] }
  /** The club's tables have written this many more rows. */
  | { type: "rows"; rows: number };

/** A step under way. Its stages change `club`, which is its own copy, and add to `effects`. */
export interface Step extends Context {
  readonly club: Club;
  readonly effects: Effect[];
}

export function refuse(step: Step, refusal: Refusal): void {
  step.effects.push({ type: "refused", refusal });
}

/** Refuses, and says so, if the club has spent its allowance. */
export function refuseIfPaused(step: Step): boolean {
  const { pausedUntil } = step.club;
  if (pausedUntil !== null) refuse(step, { code: "out_of_allowance", of: "club", retryAt: pausedUntil });
  return pausedUntil !== null;
}

export const tableRows = (effects: readonly Effect[]): number =>
  effects.reduce((sum, effect) => sum + (effect.type === "rows" ? effect.rows : 0), 0);
