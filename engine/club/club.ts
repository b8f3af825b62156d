/** One club's whole state. It is plain JSON. A step works on its own copy, so nothing that is given out ever changes. */
import type { MemberInfo, PairingInfo } from "../protocol/clubs.ts";
import { type Format, LIMITS } from "../protocol/limits.ts";
import type { Settings } from "../protocol/schemas.ts";

export const CLUB_FORMAT = 1;

/** What is believed of somebody's strength at one game: its mean, and how uncertain that is. */
export interface Skill {
  mu: number;
  sigma: number;
  matches: number;
}

export interface Member {
  id: string;
  /** The id of their present key, by which tables know them. */
  keyId: string;
  /** Those of the keys that they had before. */
  oldKeyIds: string[];
  name: string;
  status: MemberInfo["status"];
  /** They are kept, for the sake of their results, and can be let back. */
  removed: boolean;
  /** By game. */
  skills: Record<string, Skill>;
  season: { points: number; played: number };
  /** The hash of a token that makes a new key theirs. */
  recovery: { hash: string; until: number } | null;
  newKeyAt: number | null;
}

export interface Entrant {
  id: string;
  points: number;
  played: number;
  /** Their places among the entrants: all of them in a Swiss, and in a ladder the latest. */
  opponents: number[];
  byes: number;
  /** Pairings in which they had the first seat, less those in which they had the last. */
  seatBalance: number;
  /** In a knockout, the round that they lost. */
  lostIn: number | null;
  /** In a ladder, when they may next be paired. */
  freeAt: number;
}

export interface Pairing extends PairingInfo {
  /** What each player has so far. */
  scores: number[];
  /** The table is known to exist. */
  made: boolean;
  /** How many matches the table is to play, and how many of its reports have been taken. */
  matches: number;
  reports: number;
  /** Extra tables that a level knockout has had. */
  deciders: number;
  /** The rows that its table has said it wrote, and how many more than those a ladder has been charged for it. */
  rows: number;
  charged: number;
}

export interface EventTerms {
  game: string;
  format: Format;
  /** Null for a ladder, or where the number of entrants is to decide. */
  rounds: number | null;
  seats: number;
  legs: number;
  /** Null if the host starts each round. */
  pauseMs: number | null;
  showUpMs: number;
  settings: Settings;
}

export interface ClubEvent extends EventTerms {
  number: number;
  startedAt: number;
  phase: "playing" | "between" | "over";
  paused: boolean;
  round: number;
  nextRoundAt: number | null;
  /** In the order of their ratings at the start, and then the latecomers. */
  entrants: Entrant[];
  /** The present round's. Earlier ones are history, which the shell keeps. */
  pairings: Pairing[];
  pairingsMade: number;
  /** When its tables are next asked for. That makes any that are missing, and wakes any that are stuck. */
  checkAt: number | null;
  /** When a ladder will have earned all the rows that it has spent. */
  inDebtUntil: number;
}

export interface Club {
  id: string;
  name: string;
  /** A member's id, or the id of a key that has not joined. */
  host: string;
  locked: boolean;
  members: Member[];
  /** The latest. */
  event: ClubEvent | null;
  season: number;
  /** How many matches have been played. */
  matches: number;
  /** The club has spent its allowance, which starts afresh then. */
  pausedUntil: number | null;
  changedAt: number;
}

export const newClub = (id: string, name: string, host: string, now: number): Club => ({
  id,
  name,
  host,
  locked: false,
  members: [],
  event: null,
  season: 1,
  matches: 0,
  pausedUntil: null,
  changedAt: now,
});

export const memberOf = (club: Club, id: string | null): Member | undefined =>
  club.members.find((each) => each.id === id);

export const memberWithKey = (club: Club, keyId: string): Member | undefined =>
  club.members.find((each) => each.keyId === keyId);

export const isHost = (club: Club, keyId: string): boolean => keyId === (memberOf(club, club.host)?.keyId ?? club.host);

export const runningEvent = ({ event }: Club): ClubEvent | null => (event?.phase === "over" ? null : event);

export const undecided = (event: ClubEvent | null): Pairing[] => event?.pairings.filter(({ points }) => !points) ?? [];

/** How many rounds a format takes for so many entrants. A Swiss may be given another number, and a ladder has none. */
export function roundsFor(format: Format, entrants: number): number | null {
  const everybodyMeets = entrants - 1 + (entrants % 2);
  const oneIsLeft = Math.ceil(Math.log2(entrants));
  return {
    "round-robin": everybodyMeets,
    swiss: Math.min(everybodyMeets, oneIsLeft + 1),
    knockout: oneIsLeft,
    ladder: null,
  }[format];
}

/** When the next thing happens by itself. */
export function dueAt(club: Club): number {
  const event = runningEvent(club);
  const nextRound = event?.paused ? null : event?.nextRoundAt;
  return Math.min(event?.checkAt ?? Infinity, club.pausedUntil ?? nextRound ?? Infinity);
}

export const expiresAt = ({ changedAt, matches }: Club): number =>
  changedAt + (matches > 0 ? LIMITS.keepClubMs : LIMITS.keepUnplayedClubMs);
