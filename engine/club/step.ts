import type { ClubChange, MemberInfo } from "../protocol/clubs.ts";
import { endOfDay, LIMITS } from "../protocol/limits.ts";
import type { Report, TableOrder } from "../table/table.ts";
import { type Club, type ClubEvent, type EventTerms, isHost, memberOf, runningEvent, undecided } from "./club.ts";
import { type Context, type Effect, refuse, refuseIfPaused, type Step, tableRows } from "./effects.ts";
import { advance, endEvent, settle, startEvent } from "./events.ts";
import { join, readmit, recover, remove } from "./members.ts";
import { noteMade, orderTables, takeReports } from "./results.ts";
import { startRound } from "./rounds.ts";
import { seasonStandings } from "./view.ts";

type EventAction = { event: number } & (
  | { action: "next_round" | "end_event" }
  | { action: "pause_event"; paused: boolean }
  | { action: "settle"; pairing: number; winner: string | null }
);

export type HostAction =
  | ({ action: "change" } & ClubChange)
  | { action: "remove" | "readmit"; member: string }
  | { action: "offer_recovery"; member: string; hash: string }
  | { action: "start_event"; terms: EventTerms }
  | { action: "new_season" }
  | EventAction;

/** `keyId` is the id of the key that the sender gave, and `member` is who their connection is, or null for a watcher. */
export type Input =
  | { type: "join"; keyId: string; name: string }
  | { type: "recover"; keyId: string; hash: string }
  | { type: "status"; member: string | null; status: MemberInfo["status"] }
  | ({ type: "host"; keyId: string } & HostAction)
  | { type: "made"; orders: readonly TableOrder[] }
  | { type: "reports"; table: string; reports: readonly Report[]; rows: number }
  /** Time has passed, or who is present has changed. */
  | { type: "tick" };

export interface Outcome {
  /** The very same object if nothing changed. */
  club: Club;
  effects: Effect[];
}

/** Everything that a club does. Each input ends by doing whatever is due, so no alarm need be on time. */
export function step(club: Club, input: Input, context: Context): Outcome {
  const before = JSON.stringify(club);
  const current: Step = { ...context, club: JSON.parse(before), effects: [] };
  if ((club.pausedUntil ?? Infinity) <= context.now) current.club.pausedUntil = null;
  apply(current, input);

  if (tableRows(current.effects) >= context.rowsLeft) current.club.pausedUntil ??= endOfDay(context.now);
  const joined = current.effects.flatMap((effect) => (effect.type === "joined" ? effect.member : []));
  current.present = new Set([...context.present, ...joined]);
  const event = runningEvent(current.club);
  if (event) advance(current, event);
  if (event && undecided(event).length === 0) event.checkAt = null;
  if (JSON.stringify(current.club) !== before) current.club.changedAt = context.now;
  if (event && (event.checkAt ?? Infinity) <= context.now) orderTables(current, event);
  return { club: JSON.stringify(current.club) === before ? club : current.club, effects: current.effects };
}

function apply(current: Step, input: Input): void {
  switch (input.type) {
    case "join":
      return join(current, input.keyId, input.name);
    case "recover":
      return recover(current, input.keyId, input.hash);
    case "status":
      return setStatus(current, input.member, input.status);
    case "host":
      return isHost(current.club, input.keyId) ? actAsHost(current, input) : refuse(current, { code: "forbidden" });
    case "made":
      return noteMade(current, input.orders);
    case "reports":
      return takeReports(current, input.table, input.reports, input.rows);
  }
}

function setStatus(current: Step, id: string | null, status: MemberInfo["status"]): void {
  const member = memberOf(current.club, id);
  if (!member) return refuse(current, { code: "not_member" });
  if (member.status !== status && !refuseIfPaused(current)) member.status = status;
}

function actAsHost(current: Step, request: HostAction): void {
  const { club, now } = current;
  if ("event" in request) {
    const event = runningEvent(club);
    if (request.event < 1 || request.event > (club.event?.number ?? 0))
      return refuse(current, { code: "no_such_event" });
    return event?.number === request.event
      ? actOnEvent(current, event, request)
      : refuse(current, { code: "event_over" });
  }
  // Locking and removing can only be done so often, and a host may need them at any time.
  const isLocking = request.action === "change" && request.locked && !request.name && !request.host;
  if (request.action !== "remove" && !isLocking && refuseIfPaused(current)) return;
  if (request.action === "start_event") return startEvent(current, request.terms);
  if (request.action === "new_season") return newSeason(current);
  if (request.action === "change") {
    const { name = club.name, locked = club.locked, host = club.host } = request;
    if (host !== club.host && memberOf(club, host)?.removed !== false)
      return refuse(current, { code: "no_such_person" });
    return void Object.assign(club, { name, locked, host });
  }
  const member = memberOf(club, request.member);
  if (!member || (member.removed && request.action === "offer_recovery"))
    return refuse(current, { code: "no_such_person" });
  if (request.action === "offer_recovery") member.recovery = { hash: request.hash, until: now + LIMITS.recoveryMs };
  else if (request.action === "remove") remove(current, member);
  else readmit(current, member);
}

function actOnEvent(current: Step, event: ClubEvent, request: EventAction): void {
  if (request.action === "end_event") return endEvent(current, event);
  if (request.action === "settle") return settle(current, event, request.pairing, request.winner);
  if (refuseIfPaused(current)) return;
  if (request.action === "pause_event") event.paused = request.paused;
  else if (event.phase !== "between") refuse(current, { code: "round_running" });
  else {
    event.paused = false;
    startRound(current, event);
  }
}

function newSeason(current: Step): void {
  const { club } = current;
  if (runningEvent(club)) return refuse(current, { code: "event_running" });
  current.effects.push({ type: "season", number: club.season++, standings: seasonStandings(club) });
  for (const member of club.members) member.season = { points: 0, played: 0 };
}
