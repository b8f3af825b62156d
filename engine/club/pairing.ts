/** Who meets whom, in each format. Players are places among an event's entrants, and a group of one is a bye. */
/// <reference path="./blossom.d.ts" />
import blossom from "edmonds-blossom-fixed";
import type { Entrant } from "./club.ts";

export type Group = number[];

/** The circle method: one stays still while the rest go round. With an odd number, whoever faces that place rests. */
export function roundRobinRound(players: number, round: number): Group[] {
  const circle = players % 2 === 0 ? players - 1 : players;
  const at = (offset: number) => (round - 1 + circle + offset) % circle;
  const groups: Group[] = [circle === players ? [at(0)] : round % 2 === 0 ? [circle, at(0)] : [at(0), circle]];
  for (let offset = 1; offset < circle / 2; offset++) {
    groups.push(offset % 2 === 0 ? [at(offset), at(-offset)] : [at(-offset), at(offset)]);
  }
  return groups;
}

/** A knockout's first round, in the bracket's order. The top seeds can meet only late, and get any byes. */
export function bracket(players: number): Group[] {
  let seeds = [0];
  while (seeds.length < players) seeds = seeds.flatMap((seed, _, { length }) => [seed, 2 * length - 1 - seed]);
  return inTwos(seeds).map((pair) => pair.filter((seed) => seed < players));
}

export const inTwos = (players: readonly number[]): Group[] =>
  Array.from({ length: players.length / 2 }, (_, n) => players.slice(2 * n, 2 * n + 2));

/** Neighbours together, at as few tables as will do, and as evenly as can be. */
export function inGroups(ranked: readonly number[], seats: number): Group[] {
  const tables = Math.ceil(ranked.length / seats);
  const edge = (table: number) => Math.ceil((table * ranked.length) / tables);
  return Array.from({ length: tables }, (_, table) => ranked.slice(edge(table), edge(table + 1)));
}

/** Each cost outweighs any sum of those below it that one round can have. */
const COST = { secondTime: 1e11, squaredPoint: 1e4, sameSeatDue: 50, place: 1 };
const BEST = 1e13;
/** How far down the standings a partner is looked for, in each attempt. A wide search is seldom needed, and is slow. */
const REACHES = [4, 16, Infinity];

/**
 * A Swiss round for two seats, as the matching of least cost. `ranked` has the best first. Nobody meets twice or gets a
 * second bye if any matching avoids it.
 */
export function swissPairs(ranked: readonly number[], entrants: readonly Entrant[]): Group[] {
  if (ranked.length < 2) return ranked.map((player) => [player]);
  const bye = ranked.length;
  const lowest = entrants[ranked[bye - 1]].points;

  function match(reach: number, allowsRepeats: boolean): number[] {
    const edges: [number, number, number][] = [];
    const consider = (one: number, other: number, repeats: number, cost: number) => {
      if (allowsRepeats || repeats === 0) edges.push([one, other, Math.round(BEST - repeats * COST.secondTime - cost)]);
    };
    for (const [place, player] of ranked.entries()) {
      const { points, opponents, byes, seatBalance } = entrants[player];
      if (bye % 2 === 1) consider(place, bye, byes, (points - lowest) ** 2 * COST.squaredPoint + (bye - place) * 100);
      for (let below = place + 1; below < Math.min(bye, place + 1 + reach); below++) {
        const rival = entrants[ranked[below]];
        const seatCost = Math.max(0, seatBalance * rival.seatBalance) * COST.sameSeatDue;
        const cost = (points - rival.points) ** 2 * COST.squaredPoint + seatCost + (below - place) * COST.place;
        consider(place, below, opponents.filter((each) => each === ranked[below]).length, cost);
      }
    }
    return blossom(edges, true);
  }

  const isWhole = (mates: number[]) => ranked.every((_, place) => mates[place] >= 0);
  let mates: number[] = [];
  for (const reach of REACHES) if (!isWhole(mates)) mates = match(reach, false);
  if (!isWhole(mates)) mates = match(Infinity, true);
  const groups = ranked.flatMap((player, place) =>
    mates[place] < place ? [] : [mates[place] === bye ? [player] : [player, ranked[mates[place]]]],
  );
  return groups.sort((a, b) => b.length - a.length);
}

/**
 * A ladder's next table: whoever has waited longest, with those nearest in rating. `free` has the longest waiting
 * first. The last table's players are put together again only if nobody else could come.
 */
export function ladderGroup(
  free: readonly number[],
  entrants: readonly Entrant[],
  ratingOf: (player: number) => number,
  seats: number,
  othersWillComeFree: boolean,
): Group | null {
  for (const first of free) {
    const isRepeat = (other: number) => Number(entrants[first].opponents.includes(other));
    const gap = (other: number) => Math.abs(ratingOf(other) - ratingOf(first));
    const others = free.filter((other) => other !== first).sort((a, b) => isRepeat(a) - isRepeat(b) || gap(a) - gap(b));
    const group = [first, ...others.slice(0, seats - 1)];
    const isWanted = group.length === seats && !isRepeat(others[0]);
    if (isWanted || (group.length > 1 && !othersWillComeFree)) return group;
  }
  return null;
}
