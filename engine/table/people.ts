import type { Departure } from "../match/history.ts";
import { LIMITS } from "../protocol/limits.ts";
import { broadcast, change, refuse, type Step, sendState } from "./effects.ts";
import { putOut, startMatch, wasIdle } from "./play.ts";
import { type Person, personOf, playingSeatOf, presentAt, running, seatOf, type Table } from "./table.ts";

export function join(step: Step, joiner: Omit<Person, "away">): void {
  const { table } = step;
  const { id, name, keyed, local } = joiner;
  const known = personOf(table, id);
  if (!known && table.people.length >= LIMITS.people) return refuse(step, { code: "table_full", most: LIMITS.people });
  step.effects.push({ type: "joined" });
  if (known?.away === null && known.name === name) return sendState(step, "sender");
  const person = { id, name, keyed, local, away: null };
  if (known) change(step, { people: table.people.map((each) => (each === known ? person : each)) });
  else change(step, { people: [...table.people, person], streak: justIdled(table, id) ? table.streak : 0 });
  const match = running(table);
  if (match)
    change(step, { match: { ...match, seats: match.seats.map((seat) => (seat.id === id ? { id, name } : seat)) } });
  broadcast(step);
}

/** A forgotten client that joins again whenever it is unseated is no newcomer, or its table would never rest. */
function justIdled(table: Table, id: string): boolean {
  const seat = seatOf(table, id);
  return table.match !== null && seat !== null && wasIdle(table.match, seat);
}

export function start(step: Step, id: string | null): void {
  const { table } = step;
  const least = table.game.minPlayers;
  if (!personOf(table, id)) return refuse(step, { code: "not_joined", to: "start" });
  if (table.listed) return refuse(step, { code: "cannot_start", because: "listed" });
  if (running(table)) return refuse(step, { code: "cannot_start", because: "running" });
  if (presentAt(table).length < least) return refuse(step, { code: "cannot_start", because: "too_few", least });
  change(step, { streak: 0 });
  startMatch(step);
}

export function resign(step: Step, id: string | null): void {
  const match = running(step.table);
  const seat = playingSeatOf(step.table, id);
  if (!match || seat === null) return refuse(step, { code: "not_playing", because: "resigning" });
  putOut(step, match, [{ seat, reason: "resigned" }]);
  broadcast(step);
}

export function leave(step: Step, id: string | null): void {
  if (id !== null && personOf(step.table, id)) remove(step, [id]);
  else refuse(step, { code: "not_joined", to: "leave" });
}

/** Takes people off the table, and out of the match, together. */
export function remove(step: Step, ids: readonly string[]): void {
  const { table } = step;
  for (const person of ids) step.effects.push({ type: "unseated", person });
  change(step, { people: table.people.filter(({ id }) => !ids.includes(id)) });
  const match = running(table);
  const departures = (match?.seats ?? []).flatMap(({ id }, seat): Departure[] =>
    ids.includes(id) && playingSeatOf(table, id) !== null && !table.game.mayLeave?.(match?.history.position, seat)
      ? [{ seat, reason: "left" }]
      : [],
  );
  if (match && departures.length > 0) putOut(step, match, departures);
  broadcast(step);
}

/** Whoever is not among `connected` has lost their last connection. Only a key can bring somebody back. */
export function syncPresence(step: Step, connected: ReadonlySet<string>): void {
  const { table, now } = step;
  const dropped = presentAt(table).filter(({ id }) => !connected.has(id));
  if (dropped.length === 0) return;
  const { graceMs } = table.settings;
  const away = { until: now + graceMs, outage: false };
  change(step, { people: table.people.map((person) => (dropped.includes(person) ? { ...person, away } : person)) });
  const gone = dropped.filter(({ keyed }) => !keyed || graceMs === 0).map(({ id }) => id);
  if (gone.length > 0) remove(step, gone);
  else broadcast(step);
}

/**
 * The server has lost every connection. People without a key can't return, but they too are given the grace:
 * putting them out now could end the match while those with a key are still on their way back.
 */
export function restart(step: Step): void {
  const { table, now } = step;
  const { turnMs, graceMs } = table.settings;
  const match = running(table);
  change(step, {
    people: table.people.map((person) => ({ ...person, away: { until: now + graceMs, outage: true } })),
    match: match ? { ...match, turn: { ...match.turn, deadline: now + Math.max(turnMs, graceMs) } } : table.match,
  });
  broadcast(step);
}
