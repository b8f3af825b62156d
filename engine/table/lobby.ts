import type { Game } from "../games/game.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Phase } from "../protocol/schemas.ts";
import { defaultSettings } from "../protocol/settings.ts";
import { phaseOf, presentAt, type Table } from "./table.ts";

/** A table that is in use repeats its listing this often, when it next changes. */
const REFRESH_MS = 5 * 60_000;
/** Longer than the refresh and the longest turn together, so that a live match never drops out. */
const QUIET_MS = 20 * 60_000;
/** A table where somebody waits for an opponent has nothing to say, and sets no alarm to say it. */
const WAITING_MS = 12 * 60 * 60_000;
/** How long a seat is kept for a quick-match caller who has yet to join. */
const PROMISE_MS = 10_000;
/** A caller could not be sure of joining a match that starts sooner than this. */
const JOINING_MS = 2000;

/** What a listed table tells its game's lobby. */
export interface Listing {
  id: string;
  phase: Phase;
  people: number;
  present: number;
  watchers: number;
  startsAt: number | null;
  /** It has the default settings, so quick match may use it. */
  usual: boolean;
  at: number;
}

export interface Entry extends Listing {
  /** When each of the seats promised to quick-match callers stops being kept. */
  promised: number[];
}

export function listingOf(table: Table, watchers: number): Listing {
  const defaults = defaultSettings(table.game);
  return {
    id: table.id,
    phase: phaseOf(table),
    people: table.people.length,
    present: presentAt(table).length,
    watchers,
    startsAt: table.startsAt,
    usual: (Object.keys(defaults) as (keyof typeof defaults)[]).every(
      (name) => table.settings[name] === defaults[name],
    ),
    at: table.changedAt,
  };
}

/** The lobby hears of changes of phase and head count, and not of moves. */
export const isWorthReporting = (before: Listing, after: Listing): boolean =>
  before.phase !== after.phase ||
  before.startsAt !== after.startsAt ||
  before.people !== after.people ||
  before.present !== after.present ||
  before.watchers !== after.watchers ||
  Math.floor(before.at / REFRESH_MS) !== Math.floor(after.at / REFRESH_MS);

export function hasExpired({ phase, present, startsAt, at, promised }: Entry, now: number): boolean {
  const lifetime = phase === "waiting" && present > 0 ? WAITING_MS : QUIET_MS;
  return Math.max((startsAt ?? at) + lifetime, ...promised) <= now;
}

/** Each newcomer takes up one promise. A listing that was overtaken on its way changes nothing. */
export function applyListing(entry: Entry | undefined, listing: Listing): Entry {
  if (!entry) return { ...listing, promised: [] };
  if (listing.at < entry.at) return entry;
  return { ...listing, promised: entry.promised.slice(Math.max(0, listing.people - entry.people)) };
}

export const busiestFirst = <T extends { id: string; people: number; watchers: number }>(tables: readonly T[]): T[] =>
  tables
    .filter(({ people }) => people > 0)
    .sort((a, b) => b.people + b.watchers - (a.people + a.watchers) || b.people - a.people || (a.id < b.id ? -1 : 1))
    .slice(0, LIMITS.tablesListed);

/**
 * Promises a seat at the fullest table that has one in its next match. Failing that it is the game's permanent
 * table, if the lobby knows of nobody there, or else a new table called `freshId`.
 */
export function promiseSeat(entries: readonly Entry[], game: Game, now: number, freshId: string): Entry {
  const kept = (entry: Entry) => entry.promised.filter((until) => until > now);
  const expected = (entry: Entry) => entry.present + kept(entry).length;
  const [fullest] = entries
    .filter((entry) => entry.usual && entry.phase !== "playing" && (entry.startsAt ?? Infinity) >= now + JOINING_MS)
    .filter((entry) => entry.people + kept(entry).length < game.maxPlayers)
    .sort((a, b) => expected(b) - expected(a));
  const entry = fullest ?? emptyEntry(entries.some(({ id }) => id === game.id) ? freshId : game.id);
  return { ...entry, promised: [...kept(entry), now + PROMISE_MS] };
}

const emptyEntry = (id: string): Entry => ({
  id,
  phase: "waiting",
  people: 0,
  present: 0,
  watchers: 0,
  startsAt: null,
  usual: true,
  at: 0,
  promised: [],
});
