/** An event's life: its start, its rounds, and its end. */
import { type Checked, ok, refuse as refusal } from "../checked.ts";
import type { Game } from "../games/game.ts";
import type { EventRequest } from "../protocol/clubs.ts";
import { completeSettings, queueSettings } from "../protocol/settings.ts";
import type { Refusal } from "../refusals.ts";
import { type ClubEvent, type EventTerms, roundsFor, runningEvent, undecided } from "./club.ts";
import { refuse, refuseIfPaused, type Step } from "./effects.ts";
import { fillLadder } from "./ladder.ts";
import { award, decide } from "./results.ts";
import { enterThosePresent, startRound } from "./rounds.ts";
import { eventInfo } from "./view.ts";

/** Fills in the defaults, and checks what depends on the game or the format. */
export function completeEvent(game: Game, request: EventRequest): Checked<EventTerms, Refusal> {
  const { format, seats = game.minPlayers, legs = 1, pauseMs = null, showUpMs = 120_000 } = request;
  const most = format === "swiss" || format === "ladder" ? game.maxPlayers : 2;
  if (seats > most) return refusal({ code: "seats_for_format", most });
  const settings = completeSettings(game, { graceMs: queueSettings(game).graceMs, ...request.settings });
  if (!settings.ok) return settings;
  const rounds = format === "swiss" ? (request.rounds ?? null) : null;
  return ok({ game: game.id, format, rounds, seats, legs, pauseMs, showUpMs, settings: settings.value });
}

export function startEvent(step: Step, terms: EventTerms): void {
  const { club, now } = step;
  if (runningEvent(club)) return refuse(step, { code: "event_running" });
  if (refuseIfPaused(step)) return;
  const event: ClubEvent = {
    ...terms,
    number: (club.event?.number ?? 0) + 1,
    startedAt: now,
    phase: "playing",
    paused: false,
    round: 0,
    nextRoundAt: null,
    entrants: [],
    pairings: [],
    pairingsMade: 0,
    checkAt: null,
    inDebtUntil: now,
  };
  enterThosePresent(step, event);
  // A ladder may stand open, for whoever comes.
  if (event.entrants.length < 2 && terms.format !== "ladder") return refuse(step, { code: "too_few_present" });
  club.event = event;
  event.rounds ??= roundsFor(terms.format, event.entrants.length);
  if (terms.format !== "ladder") startRound(step, event);
}

/** Takes the event as far as it can go by itself. */
export function advance(step: Step, event: ClubEvent): void {
  const mayPair = !event.paused && step.club.pausedUntil === null;
  if (event.format === "ladder") return fillLadder(step, event, mayPair);
  while (event.phase !== "over" && undecided(event).length === 0) {
    if (event.round === event.rounds) return endEvent(step, event);
    if (event.phase === "playing") {
      event.phase = "between";
      event.nextRoundAt = event.pauseMs === null ? null : step.now + event.pauseMs;
    }
    if (!mayPair || (event.nextRoundAt ?? Infinity) > step.now) return;
    startRound(step, event);
  }
}

/** Whatever has been finished counts. */
export function endEvent(step: Step, event: ClubEvent): void {
  const unfinished = undecided(event);
  Object.assign(event, { phase: "over", paused: false, nextRoundAt: null, checkAt: null });
  for (const pairing of unfinished) decide(step, event, pairing, "settled");
  for (const member of step.club.members) member.status = "in";
  step.effects.push({ type: "event", event: { ...eventInfo(step.club, event), pairings: [] } });
}

/** The host gives the points of the matches that are left to one player, or shares them. */
export function settle(step: Step, event: ClubEvent, number: number, winner: string | null): void {
  const pairing = event.pairings.find((each) => each.number === number);
  if (!pairing) return refuse(step, { code: "no_such_pairing" });
  if (pairing.points) return refuse(step, { code: "already_decided" });
  if (winner === null ? event.format === "knockout" : !pairing.players.includes(winner)) {
    return refuse(step, { code: "needs_winner" });
  }
  const sharers = winner === null ? pairing.players : [winner];
  for (const id of sharers) award(step, event, pairing, id, (pairing.matches - pairing.reports) / sharers.length);
  decide(step, event, pairing, "settled", winner ?? undefined);
}
