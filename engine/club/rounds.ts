import { type Club, type ClubEvent, type Member, memberOf, type Pairing } from "./club.ts";
import type { Step } from "./effects.ts";
import { bracket, type Group, inGroups, inTwos, roundRobinRound, swissPairs } from "./pairing.ts";
import { skillOf } from "./ratings.ts";
import { award, decide, forfeit } from "./results.ts";

export const isAvailable = (member?: Member) => member?.status === "in" && !member.removed;

export function enterThosePresent({ club, present }: Step, event: ClubEvent): void {
  const strength = (member: Member) => skillOf(member, event.game).mu;
  const entered = new Set(event.entrants.map(({ id }) => id));
  const newcomers = club.members.filter(
    ({ id, status, removed }) => present.has(id) && !entered.has(id) && !removed && status !== "withdrawn",
  );
  for (const { id } of newcomers.sort((a, b) => strength(b) - strength(a))) {
    event.entrants.push({ id, points: 0, played: 0, opponents: [], byes: 0, seatBalance: 0, lostIn: null, freeAt: 0 });
  }
}

export function startRound(step: Step, event: ClubEvent): void {
  if (event.format === "swiss") enterThosePresent(step, event);
  const groups = groupsFor(step.club, event);
  Object.assign(event, { phase: "playing", round: event.round + 1, nextRoundAt: null, pairings: [] });
  for (const group of groups) addPairing(step, event, group);
  for (const member of step.club.members) if (member.status === "skipping") member.status = "in";
}

function groupsFor(club: Club, event: ClubEvent): Group[] {
  const { entrants, format, round } = event;
  if (format === "round-robin") return roundRobinRound(entrants.length, round + 1);
  if (format === "knockout") {
    const placeOf = ({ advances }: Pairing) => entrants.findIndex(({ id }) => id === advances);
    return round === 0 ? bracket(entrants.length) : inTwos(event.pairings.map(placeOf));
  }
  const available = new Set(club.members.filter(isAvailable).map(({ id }) => id));
  const ranked = [...entrants.keys()]
    .filter((player) => available.has(entrants[player].id))
    .sort((a, b) => entrants[b].points - entrants[a].points);
  return event.seats === 2 ? swissPairs(ranked, entrants) : inGroups(ranked, event.seats);
}

/** A bye is decided at once, and so is a fixed pairing for which somebody is known not to be coming. */
export function addPairing(step: Step, event: ClubEvent, group: Group): Pairing {
  const { entrants, format, legs } = event;
  const seated =
    format === "round-robin" ? group : group.toSorted((a, b) => entrants[a].seatBalance - entrants[b].seatBalance);
  const players = seated.map((player) => entrants[player].id);
  const pairing: Pairing = {
    number: ++event.pairingsMade,
    round: event.round,
    players,
    table: null,
    points: null,
    scores: players.map(() => 0),
    made: false,
    matches: legs,
    reports: 0,
    deciders: 0,
    rows: 0,
    charged: 0,
  };
  event.pairings.push(pairing);
  const coming = players.filter((id) => isAvailable(memberOf(step.club, id)));
  if (players.length === 1) {
    entrants[group[0]].byes++;
    if (format === "swiss") award(step, event, pairing, players[0], legs);
    decide(step, event, pairing, "bye");
  } else if (coming.length < players.length) forfeit(step, event, pairing, coming, legs);
  else {
    pairing.table = step.newTableId();
    event.checkAt = step.now;
    entrants[seated[0]].seatBalance++;
    entrants[seated[seated.length - 1]].seatBalance--;
    for (const player of format === "swiss" || format === "ladder" ? group : []) {
      const earlier = format === "swiss" ? entrants[player].opponents : [];
      entrants[player].opponents = [...earlier, ...group.filter((other) => other !== player)];
    }
  }
  return pairing;
}
