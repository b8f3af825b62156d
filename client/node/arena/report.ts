import { printable } from "../../../engine/protocol/name.ts";
import type { Standing } from "./tally.ts";

/** What `--json` prints. */
export interface Report {
  game: string;
  seats: number;
  /** How many were played. */
  matches: number;
  seed: number;
  /** The best first. */
  players: Standing[];
  /** With `--class`: the entries that can't play, and why. */
  rejected?: { name: string; entry: string; reason: string }[];
}

export const percent = (share: number) => (share * 100).toFixed(1);
/** Equal scores share a rank. `all` has the best first. */
export const rankOf = ({ score }: Standing, all: readonly Standing[]) =>
  all.findIndex((other) => other.score === score) + 1;
const orDash = <T>(value: T | null, write: (value: T) => string) => (value === null ? "-" : write(value));
const ms = (value: number | null) => orDash(value, (each) => each.toFixed(each < 10 ? 1 : 0));

/** The name comes last, since nothing can be lined up after text in any script. */
const COLUMNS: [string, (standing: Standing, all: readonly Standing[]) => string][] = [
  ["#", (standing, all) => String(rankOf(standing, all))],
  ["Score", ({ score }) => orDash(score, (share) => `${percent(share)}%`)],
  ["95% interval", ({ interval }) => orDash(interval, (ends) => ends.map(percent).join(" to "))],
  ["Wins", ({ wins }) => String(wins)],
  ["Matches", ({ matches }) => String(matches)],
  ["Faults", ({ faults }) => String(faults)],
  ["ms/move", ({ meanMs }) => ms(meanMs)],
  ["Longest", ({ longestMs }) => ms(longestMs)],
];

export function writeReport({ game, seats, matches, seed, players, rejected = [] }: Report): string {
  const columns = COLUMNS.map(([heading, write]) => {
    const cells = [heading, ...players.map((standing) => write(standing, players))];
    return cells.map((cell) => cell.padStart(Math.max(...cells.map(({ length }) => length))));
  });
  const names = ["Player", ...players.map(({ name }) => name)];
  const rows = names.map((name, row) => [...columns.map((cells) => cells[row]), name].join("  "));
  const faults = players.flatMap(({ name, faultsByKind, firstFault }) => {
    const counts = Object.entries(faultsByKind).map(([kind, count]) => `${count} ${kind}`);
    return firstFault ? ["", `Faults of ${name}: ${counts.join(", ")}. The first:`, `  ${firstFault}`] : [];
  });
  const absent = rejected.map(({ name, reason }) => `  ${name}: ${printable(reason)}`);
  if (absent.length > 0) absent.unshift("", "Not playing:");
  const played = `${matches} ${matches === 1 ? "match" : "matches"}`;
  return [`${played} of ${game} with ${seats} seats, from --seed ${seed}`, "", ...rows, ...faults, ...absent].join(
    "\n",
  );
}
