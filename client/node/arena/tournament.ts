import type { MatchRecord } from "../../../engine/protocol/schemas.ts";
import { Thinker } from "../bot/thinker.ts";
import { type Conditions, type Entrant, playMatch } from "./match.ts";
import type { Player } from "./players.ts";
import { type ScheduledMatch, schedule } from "./schedule.ts";
import { type Standing, Tally } from "./tally.ts";

export interface TournamentOptions extends Conditions {
  players: readonly Player[];
  seats: number;
  matches: number;
  seed: number;
  /** How many matches are played at once. Only one player in a match is ever thinking. */
  jobs: number;
  onRecord(record: MatchRecord): void;
}

export interface Tournament {
  done: Promise<unknown>;
  /** As things stand, the best first. */
  standings(): Standing[];
}

/** A program that makes no legal move in its first matches forfeits the rest, and is not waited for again. */
const TRIAL_MATCHES = 4;

export function startTournament(options: TournamentOptions): Tournament {
  const { players, seats, matches, seed, jobs } = options;
  const tallies = players.map((player) => new Tally(player));
  const scheduledMatches = schedule(players.length, seats, matches, seed);

  const trials = players.map((): Promise<unknown>[] => []);

  /** Later matches wait for the trial's verdict, so that it does not depend on how many run at once. */
  async function enter(player: number): Promise<Entrant> {
    const tally = tallies[player];
    if (trials[player].length < TRIAL_MATCHES || "level" in tally.player)
      return { player: tally.player, withdrawn: false };
    if (tally.legalMoves === 0) await Promise.all(trials[player]);
    return { player: tally.player, withdrawn: tally.legalMoves === 0 };
  }

  async function play(scheduled: ScheduledMatch, thinker: Thinker): Promise<void> {
    const entrants = await Promise.all(scheduled.seats.map(enter));
    const { record, seats } = await playMatch(options, scheduled, entrants, thinker);
    for (const [seat, player] of scheduled.seats.entries()) tallies[player].addMatch(scheduled.number, seats[seat]);
    options.onRecord(record);
  }

  async function playInTurn(): Promise<void> {
    const thinker = await Thinker.start();
    try {
      // The jobs share the one generator, so each takes the next match when it is free.
      for (const scheduled of scheduledMatches) {
        const playing = play(scheduled, thinker);
        for (const player of scheduled.seats) if (trials[player].length < TRIAL_MATCHES) trials[player].push(playing);
        await playing;
      }
    } finally {
      await thinker.stop();
    }
  }

  return {
    done: Promise.all(Array.from({ length: Math.min(jobs, matches) }, playInTurn)),
    standings: () => tallies.map((tally) => tally.standing()).sort((a, b) => (b.score ?? -1) - (a.score ?? -1)),
  };
}
