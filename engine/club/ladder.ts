import { DAY } from "../protocol/limits.ts";
import { type ClubEvent, memberOf, undecided } from "./club.ts";
import type { Step } from "./effects.ts";
import { ladderGroup } from "./pairing.ts";
import { skillOf } from "./ratings.ts";

import { addPairing, enterThosePresent, isAvailable } from "./rounds.ts";

/** What a ladder is charged for a match before it is known: a little over what two paced bots spend on a long one. */
const ROWS_FOR_A_MATCH = 300;
/** The club's own rows for a pairing. */
const ROWS_FOR_A_PAIRING = 16;
/** The share of a day's rows that a ladder may spend at once. It earns the rest evenly through the day. */
const BURST = 0.3;
const DECIDED_SHOWN = 8;

/** Pairs whoever is free, while the ladder has rows to spend. */
export function fillLadder(step: Step, event: ClubEvent, mayPair: boolean): void {
  const { club, now, present, ladderRows } = step;
  const estimate = event.legs * ROWS_FOR_A_MATCH;
  const burst = Math.max(BURST * ladderRows, estimate + ROWS_FOR_A_PAIRING);
  const msARow = ladderRows === Infinity ? 0 : DAY / Math.max(ladderRows - burst, 0.1 * ladderRows);
  for (const pairing of event.pairings.filter(({ points }) => points)) {
    event.inDebtUntil -= pairing.charged * msARow;
    pairing.charged = 0;
  }
  const stale = event.pairings.filter(({ points }) => points).slice(0, -DECIDED_SHOWN);
  event.pairings = event.pairings.filter((pairing) => !stale.includes(pairing));
  event.nextRoundAt = null;
  if (!mayPair) return;

  enterThosePresent(step, event);
  const { entrants } = event;
  const members = entrants.map(({ id }) => memberOf(club, id));
  const here = [...entrants.keys()].filter(
    (player) => present.has(entrants[player].id) && isAvailable(members[player]),
  );
  for (;;) {
    const busy = new Set(undecided(event).flatMap(({ players }) => players));
    const idle = here
      .filter((player) => !busy.has(entrants[player].id))
      .sort((a, b) => entrants[a].freeAt - entrants[b].freeAt);
    const free = idle.filter((player) => entrants[player].freeAt <= now);
    const group = ladderGroup(
      free,
      entrants,
      (player) => skillOf(members[player], event.game).mu,
      event.seats,
      free.length < here.length,
    );
    const affordableAt = Math.ceil(msARow && event.inDebtUntil - (burst - estimate - ROWS_FOR_A_PAIRING) * msARow);
    if (!group || affordableAt > now) {
      event.nextRoundAt = group ? affordableAt : (entrants[idle[free.length]]?.freeAt ?? null);
      return;
    }
    event.round++;
    addPairing(step, event, group).charged = estimate;
    event.inDebtUntil = Math.max(event.inDebtUntil, now) + (estimate + ROWS_FOR_A_PAIRING) * msARow;
  }
}
