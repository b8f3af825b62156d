/** A pairing's life: its table, the reports that come from it, and the points and ratings that follow. */
import { pointsBySeat, wasPlayed } from "../match/history.ts";
import type { PairingInfo } from "../protocol/clubs.ts";
import type { MatchRecord } from "../protocol/schemas.ts";
import type { Report, TableOrder } from "../table/table.ts";
import {
  type Club,
  type ClubEvent,
  type Entrant,
  type Member,
  memberOf,
  type Pairing,
  runningEvent,
  undecided,
} from "./club.ts";
import type { Step } from "./effects.ts";
import { afterMatch, ratingOf, skillOf } from "./ratings.ts";
import { pairingInfo } from "./view.ts";

/** After this many, a knockout that is still level goes to the higher seed. */
const MOST_DECIDERS = 3;
/** What a table writes after its last report, or before anybody has come: making it, leaving it, and its expiry. */
const ROWS_BESIDES = 20;
const CHECK_MS = { least: 3000, most: 600_000 };

export const entrantOf = (event: ClubEvent, id: string) => event.entrants.find((each) => each.id === id) as Entrant;

const membersOf = (club: Club, { players }: Pairing) => players.map((id) => memberOf(club, id) as Member);

/** Asks for tables: those that are not known to exist, or else all that are still playing. */
export function orderTables(step: Step, event: ClubEvent): void {
  const { club, now } = step;
  const playing = undecided(event);
  const missing = playing.filter(({ made }) => !made);
  const orders = (missing.length > 0 ? missing : playing).map((pairing): TableOrder => {
    const keys = membersOf(club, pairing).map(({ keyId }) => keyId);
    // The seats go on turning from the legs into the deciders.
    const invited = (event.legs + pairing.deciders) % 2 === 0 && pairing.deciders > 0 ? keys.toReversed() : keys;
    return {
      id: pairing.table as string,
      game: event.game,
      listed: false,
      settings: { ...event.settings, minPlayers: keys.length, maxPlayers: keys.length },
      terms: { host: null, series: { invited, matches: pairing.matches, waitMs: event.showUpMs }, reportTo: club.id },
    };
  });
  if (orders.length > 0) step.effects.push({ type: "tables", orders });
  const waitMs = missing.length > 0 ? Math.max(CHECK_MS.least, now - club.changedAt) : Infinity;
  event.checkAt = orders.length > 0 ? now + Math.min(waitMs, CHECK_MS.most) : null;
}

export function noteMade(step: Step, orders: readonly TableOrder[]): void {
  const event = runningEvent(step.club);
  const missing = undecided(event).filter(({ made }) => !made);
  for (const pairing of missing) {
    // A member may have been given a new key while the order was on its way.
    const invited = orders.find(({ id }) => id === pairing.table)?.terms?.series?.invited;
    pairing.made = membersOf(step.club, pairing).every(({ keyId }) => invited?.includes(keyId));
  }
  if (event && missing.length > 0 && missing.every(({ made }) => made)) event.checkAt = step.now + CHECK_MS.most;
}

/** Each report is taken once, and in order, however often it comes. One for a pairing that is over is passed over. */
export function takeReports(step: Step, table: string, reports: readonly Report[], rows: number): void {
  const event = runningEvent(step.club);
  for (const report of reports) {
    const pairing = undecided(event).find((each) => each.table === table && each.reports + 1 === report.number);
    if (!event || !pairing) continue;
    pairing.made = true;
    pairing.reports++;
    chargeRows(step, pairing, rows);
    takeReport(step, event, pairing, report);
  }
}

/** A table's count starts afresh each day, so a lower one is all new. */
function chargeRows(step: Step, pairing: Pairing, total: number): void {
  const besides = total > 0 && pairing.rows === 0 ? ROWS_BESIDES : 0;
  const rows = (total >= pairing.rows ? total - pairing.rows : total) + besides;
  pairing.rows = total;
  pairing.charged -= rows;
  step.effects.push({ type: "rows", rows });
}

function takeReport(step: Step, event: ClubEvent, pairing: Pairing, { record, present }: Report): void {
  const members = membersOf(step.club, pairing);
  const withKey = (keyId: string) =>
    members.find(({ keyId: now, oldKeyIds }) => now === keyId || oldKeyIds.includes(keyId)) as Member;
  const came = present.map(withKey);
  for (const member of members) if (!came.includes(member) && member.status === "in") member.status = "missing";
  if (!record)
    return forfeit(
      step,
      event,
      pairing,
      came.map(({ id }) => id),
      pairing.matches - pairing.reports + 1,
    );

  const points = pointsBySeat(record);
  for (const [seat, { id }] of came.entries()) award(step, event, pairing, id, points[seat]);
  if (wasPlayed(record.events)) countMatch(step, event, came, points, record);
  if (pairing.reports < pairing.matches) return;
  const isLevel = event.format === "knockout" && pairing.scores[0] === pairing.scores[1];
  if (!isLevel || pairing.deciders === MOST_DECIDERS) return decide(step, event, pairing, "played");
  Object.assign(pairing, { table: step.newTableId(), made: false, matches: 1, reports: 0, rows: 0 });
  pairing.deciders++;
  event.checkAt = step.now;
}

function countMatch(step: Step, event: ClubEvent, members: Member[], points: number[], record: MatchRecord): void {
  const { game } = event;
  const skills = afterMatch(
    members.map((member) => skillOf(member, game)),
    points,
  );
  const players = members.map((member, seat) => {
    member.skills[game] = skills[seat];
    member.season.played++;
    entrantOf(event, member.id).played++;
    return { id: member.id, name: member.name, points: points[seat], rating: ratingOf(skills[seat]).rating };
  });
  const summary = { number: ++step.club.matches, event: event.number, game, endedAt: record.endedAt, players };
  step.effects.push({ type: "match", summary, record });
}

export function award(step: Step, event: ClubEvent, pairing: Pairing, id: string, points: number): void {
  pairing.scores[pairing.players.indexOf(id)] += points;
  entrantOf(event, id).points += points;
  (memberOf(step.club, id) as Member).season.points += points;
}

/** Those who came share the points of the matches that are left, and in a knockout, go through. */
export function forfeit(
  step: Step,
  event: ClubEvent,
  pairing: Pairing,
  came: readonly string[],
  matches: number,
): void {
  for (const id of came) award(step, event, pairing, id, matches / came.length);
  decide(step, event, pairing, "forfeit", came[0]);
}

export function decide(step: Step, event: ClubEvent, pairing: Pairing, how: PairingInfo["how"], winner?: string): void {
  const { players, scores } = pairing;
  pairing.points = [...scores];
  pairing.how = how;
  const entrants = event.entrants.filter(({ id }) => players.includes(id));
  for (const entrant of entrants) entrant.freeAt = step.now + (event.pauseMs ?? 0);
  if (event.format === "knockout" && event.phase !== "over") {
    // The entrants are in the order of their seeds, so a level pairing goes to the higher.
    pairing.advances = winner ?? entrants.find(({ id }) => scores[players.indexOf(id)] === Math.max(...scores))?.id;
    for (const entrant of entrants) if (entrant.id !== pairing.advances) entrant.lostIn = event.round;
  }
  step.effects.push({ type: "pairing", event: event.number, pairing: pairingInfo(pairing) });
}
