import { draw } from "../games/game.ts";
import type { Random } from "../random.ts";
import { type Effect, logLength, type Step } from "./effects.ts";
import { join, leave, remove, resign, restart, start, syncPresence } from "./people.ts";
import { playMove, startMatch, submitMove } from "./play.ts";
import { dueAt, running, type Table } from "./table.ts";

/** `id` is the person that the sender is, or null for a watcher. */
export type Input =
  | { type: "join"; id: string; name: string; keyed: boolean; local: boolean }
  | { type: "move"; id: string | null; turn: number; move: string }
  | { type: "start" | "resign" | "leave"; id: string | null }
  /** These people, and no others, still have a connection. */
  | { type: "presence"; connected: ReadonlySet<string> }
  /** The server has lost every connection. */
  | { type: "restart" }
  /** Time has passed. */
  | { type: "tick" };

export interface Outcome {
  /** The very same object if nothing changed. */
  table: Table;
  effects: Effect[];
}

/**
 * Everything that a table does. Each input first handles whatever is overdue, so an alarm that is late, early,
 * repeated or lost changes nothing but the timing.
 */
export function step(table: Table, input: Input, now: number, random: Random, restAfter = Infinity): Outcome {
  const current: Step = { table, effects: [], now, random, restAfter, logSent: logLength(table) };
  if (input.type !== "restart") handleDue(current);
  apply(current, input);
  handleDue(current);
  return { table: current.table, effects: current.effects };
}

function apply(current: Step, input: Input): void {
  switch (input.type) {
    case "join":
      return join(current, input);
    case "move":
      return submitMove(current, input.id, input.turn, input.move);
    case "start":
      return start(current, input.id);
    case "resign":
      return resign(current, input.id);
    case "leave":
      return leave(current, input.id);
    case "presence":
      return syncPresence(current, input.connected);
    case "restart":
      return restart(current);
    case "tick":
      return;
  }
}

/** Does what is due, the earliest first. A new turn starts now, so lateness never makes a run of clock moves. */
function handleDue(current: Step): void {
  for (let due = dueAt(current.table); due <= current.now; due = dueAt(current.table)) {
    const { table, random } = current;
    const lapsed = table.people.filter(({ away }) => away?.until === due).map(({ id }) => id);
    const match = running(table);
    if (lapsed.length > 0) remove(current, lapsed);
    else if (!match) startMatch(current);
    else if (match.turn.held) playMove(current, match, match.turn.held, false);
    else {
      const automatic = table.game.automatic(match.history.position, random);
      playMove(current, match, { move: automatic, drew: draw(table.game, automatic, random) }, true);
    }
  }
}
