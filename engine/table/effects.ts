import type { Accepted, ErrorCode, MatchRecord, Refusal } from "../protocol.ts";
import type { Random } from "../random.ts";
import type { Table } from "./table.ts";

export type Audience = "everybody" | "sender" | { person: string };

/** What the table asks of whoever holds its sockets and storage, to be done in this order. */
export type Effect =
  /** Send the table as it stood at that moment, with the log from index `from`. */
  | { type: "state"; table: Table; from: number; to: Audience }
  | { type: "reply"; message: Accepted | Refusal }
  /** From here on, the sender's connection is the person that it asked to be. */
  | { type: "joined" }
  /** From here on, this person's connections are watchers. */
  | { type: "unseated"; person: string; message?: Refusal }
  | { type: "record"; record: MatchRecord };

/** A step under way. Its stages replace `table` and add to `effects`. */
export interface Step {
  table: Table;
  readonly effects: Effect[];
  readonly now: number;
  readonly random: Random;
  /** After this many matches with no newcomer and no `start`, the countdowns grow long. */
  readonly restAfter: number;
  /** How much of the log every connection has. They all get each change, so one number does for all. */
  told: number;
}

export const logLength = ({ match }: Table): number => match?.course.events.length ?? 0;

export function change(step: Step, changes: Partial<Table>): void {
  // A second spread would take the runtime's slow path, on every move.
  step.table = Object.assign({ ...step.table, changedAt: step.now }, changes);
}

export function tell(step: Step, to: Audience): void {
  step.effects.push({ type: "state", table: step.table, from: step.told, to });
  if (to === "everybody") step.told = logLength(step.table);
}

export const refusal = (code: ErrorCode, message: string, turn?: number): Refusal =>
  turn === undefined ? { type: "error", code, message } : { type: "error", code, message, turn };

export function reply(step: Step, message: Accepted | Refusal): void {
  step.effects.push({ type: "reply", message });
}
