import { LIMITS } from "../limits.ts";
import { change, type Step, tell } from "./effects.ts";
import { presentAt, running } from "./table.ts";

/** Starts, shortens or calls off the countdown to suit who is present, and tells everybody how things stand. */
export function announce(step: Step): void {
  const startsAt = nextStart(step);
  if (startsAt !== step.table.startsAt) change(step, { startsAt });
  tell(step, "everybody");
}

function nextStart({ table, now, restAfter }: Step): number | null {
  if (running(table)) return null;
  const present = presentAt(table);
  if (present.length < table.settings.minPlayers) return null;
  const resting = table.streak >= restAfter && present.some(({ local }) => !local);
  return Math.min(table.startsAt ?? Infinity, now + (resting ? LIMITS.restMs : table.settings.countdownMs));
}
