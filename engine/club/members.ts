/** Who is in a club: joining, coming back on a new device, and being removed. */
import { LIMITS } from "../protocol/limits.ts";
import { fitName } from "../protocol/name.ts";
import { isHost, type Member, memberOf, memberWithKey, runningEvent, undecided } from "./club.ts";
import { refuse, refuseIfPaused, type Step } from "./effects.ts";

export function join(step: Step, keyId: string, name: string): void {
  const { club } = step;
  const known = memberWithKey(club, keyId);
  if (known?.removed) return refuse(step, { code: "kept_out", as: "removed" });
  if (known) {
    if (known.status === "missing" && club.pausedUntil === null) known.status = "in";
    if (club.pausedUntil === null) known.name = distinctName(step, known.id, name);
    return void step.effects.push({ type: "joined", member: known.id });
  }
  if (club.members.some(({ oldKeyIds }) => oldKeyIds.includes(keyId)))
    return refuse(step, { code: "kept_out", as: "replaced" });
  if (club.locked && !isHost(club, keyId)) return refuse(step, { code: "kept_out", as: "locked" });
  if (refuseIfFull(step) || refuseIfPaused(step)) return;
  club.members.push({
    id: keyId,
    keyId,
    oldKeyIds: [],
    name: distinctName(step, keyId, name),
    status: "in",
    removed: false,
    skills: {},
    season: { points: 0, played: 0 },
    recovery: null,
    newKeyAt: null,
  });
  step.effects.push({ type: "joined", member: keyId });
}

function refuseIfFull(step: Step): boolean {
  const isFull = step.club.members.filter(({ removed }) => !removed).length >= LIMITS.members;
  if (isFull) refuse(step, { code: "club_full", most: LIMITS.members });
  return isFull;
}

/** Whoever had a name first keeps it. A later one that looks like it is numbered. */
function distinctName({ club, skeleton }: Step, id: string, wanted: string): string {
  if (memberOf(club, id)?.name === wanted) return wanted;
  const taken = new Set(club.members.filter((each) => each.id !== id).map(({ name }) => skeleton(name)));
  let name = wanted;
  for (let number = 2; taken.has(skeleton(name)); number++) name = fitName(wanted, ` (${number})`);
  return name;
}

/** Nothing would be lost by forgetting them. */
const hasNoPast = ({ club }: Step, { id, skills, season }: Member) =>
  Object.keys(skills).length === 0 &&
  season.points === 0 &&
  id !== club.host &&
  !club.event?.entrants.some((each) => each.id === id);

/** Makes a new key a member's, by the hash of the token that the host gave them. */
export function recover(step: Step, keyId: string, hash: string): void {
  const { club, now } = step;
  const member = club.members.find(
    ({ recovery, removed }) => !removed && recovery?.hash === hash && now < recovery.until,
  );
  if (!member) return refuse(step, { code: "bad_link" });
  // They may well have joined afresh on the new device before they asked for the link.
  const double = club.members.find((each) => each !== member && [each.keyId, ...each.oldKeyIds].includes(keyId));
  if (double && !hasNoPast(step, double)) return refuse(step, { code: "already_member" });
  if (double) {
    club.members.splice(club.members.indexOf(double), 1);
    step.effects.push({ type: "unseated", member: double.id });
  }
  if (keyId !== member.keyId) {
    step.effects.push({ type: "unseated", member: member.id, refusal: { code: "kept_out", as: "replaced" } });
    Object.assign(member, { keyId, oldKeyIds: [...member.oldKeyIds, member.keyId], newKeyAt: now });
    const event = runningEvent(club);
    const pairing = undecided(event).find(({ players }) => players.includes(member.id));
    if (event && pairing) [pairing.made, event.checkAt] = [false, now];
  }
  member.recovery = null;
  if (member.status === "missing") member.status = "in";
  step.effects.push({ type: "joined", member: member.id });
}

export function remove(step: Step, member: Member): void {
  const { club } = step;
  if (member.id === club.host) return refuse(step, { code: "is_host" });
  Object.assign(member, { removed: true, recovery: null });
  step.effects.push({ type: "unseated", member: member.id, refusal: { code: "kept_out", as: "removed" } });
  const removed = club.members.filter((each) => each.removed);
  const forgotten = removed.length > LIMITS.removed && removed.find((each) => hasNoPast(step, each));
  if (forgotten) club.members.splice(club.members.indexOf(forgotten), 1);
}

export function readmit(step: Step, member: Member): void {
  if (member.removed && !refuseIfFull(step)) member.removed = false;
}
