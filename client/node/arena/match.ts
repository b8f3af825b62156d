import { createHash } from "node:crypto";
import type { Game } from "../../../engine/games/game.ts";
import type { MatchRecord } from "../../../engine/protocol/schemas.ts";
import { seeded } from "../../../engine/random.ts";
import type { TurnState } from "../../bot/bot.ts";
import type { Thinker } from "../bot/thinker.ts";
import { Fault, illegalMove } from "../programs/process.ts";
import { type Contestant, levelContestant, programContestant, type Thinking } from "./contestant.ts";
import { OfflineTable } from "./offline-table.ts";
import type { ScheduledMatch } from "./schedule.ts";
import type { Tally } from "./tally.ts";

export interface Conditions extends Thinking {
  game: Game;
  turnMs: number;
  onStderr(name: string, text: string): void;
}

/** The lost turn that puts a player out of a match. */
const LAST_STRIKE = 3;

/** A player in a seat. One that is `withdrawn` is not asked to move, and resigns. */
export interface Entrant {
  tally: Tally;
  withdrawn: boolean;
}

/** Plays a scheduled match. `entrants` are by seat. A fault costs the turn, which the clock plays, as at a table. */
export async function playMatch(
  conditions: Conditions,
  scheduled: ScheduledMatch,
  entrants: readonly Entrant[],
  thinker: Thinker,
): Promise<MatchRecord> {
  const tallies = entrants.map(({ tally }) => tally);
  const people = tallies.map(({ player: { name } }) => ({ id: idOf(name), name }));
  const table = new OfflineTable(conditions.game, conditions.turnMs, scheduled, people);
  const random = seeded(scheduled.deal + scheduled.number);
  const contestants = tallies.map((tally): Contestant => {
    const { player } = tally;
    if ("level" in player) return levelContestant(player.level, conditions, thinker, random, tally);
    const listener = {
      onStderr: (text: string) => conditions.onStderr(player.name, text),
      onFault: (fault: Fault) => tally.addFault(fault, scheduled.number),
    };
    return programContestant(player.command, conditions.game, listener, tally);
  });

  const strikes: number[] = entrants.map(({ withdrawn }) => (withdrawn ? LAST_STRIKE : 0));

  /** Says whether the player moved. */
  async function takeTurn(state: TurnState, seat: number): Promise<boolean> {
    try {
      const move = await contestants[seat].ask(state);
      const played = table.move(move);
      if (!played.ok) throw illegalMove(move, played.error);
      tallies[seat].legalMoves++;
      return true;
    } catch (fault) {
      if (!(fault instanceof Fault)) throw fault;
      tallies[seat].addFault(fault, scheduled.number);
      // Waiting for a program that never answers is too dear to be done twice.
      strikes[seat] += fault.kind === "silent" || fault.kind === "unflushed" ? LAST_STRIKE : 1;
      return false;
    }
  }

  try {
    while (!table.record) {
      const state = table.state();
      const { seat } = state.you;
      if (strikes[seat] < LAST_STRIKE && (await takeTurn(state, seat))) continue;
      // A table keeps no record of a match without a move.
      if (strikes[seat] < LAST_STRIKE || state.match.log.events.length === 0) table.timeOut();
      else table.resign();
    }
    return table.record;
  } finally {
    await Promise.all(contestants.map((contestant) => contestant.stop?.()));
  }
}

/** In the form of a person's id at a table. */
const idOf = (name: string) => createHash("sha256").update(name).digest("hex").slice(0, 32);
