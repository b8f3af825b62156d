import { LIMITS } from "../engine/limits.ts";
import { type Outcome, step } from "../engine/table/step.ts";
import { dueAt, expiresAt, paceEnd, type Table } from "../engine/table/table.ts";
import { secureRandom } from "./chance.ts";
import { Rows } from "./rows.ts";

/**
 * Keeps a table and its alarm, in as few rows written as can be, since those are the bill.
 *
 * A paced move costs two. One stores the move when it is accepted. The other is the alarm that is set when it is
 * played, for the end of the next turn's pace. Playing it needs no write of its own: the stored move and its draw
 * fix everything but the time, and that alarm, less the pace, is the time.
 */
export class Store {
  readonly rows: Rows;
  readonly #storage: DurableObjectStorage;
  #alarm: number | null;
  /** What the row holds. */
  #written: Table | null;
  table: Table | null;

  constructor(storage: DurableObjectStorage, alarm: number | null) {
    this.#storage = storage;
    this.#alarm = alarm;
    this.rows = new Rows(storage);
    this.#written = this.rows.read();
    this.table = this.#written && catchUp(this.#written, alarm);
  }

  /** Takes on a table that is stored only once something happens at it. */
  assume(table: Table): void {
    this.table = table;
    this.#written = table;
  }

  /** Writes and alarms with no await between them commit together, and before any message goes out. */
  keep({ table, effects }: Outcome, now: number, byTimeAlone: boolean): void {
    const alarm = this.#alarmFor(table, now);
    if (table !== this.#written && !this.#followsFromRow(table, byTimeAlone && effects.length === 1, alarm)) {
      const records = effects.filter((effect) => effect.type === "record").map(({ record }) => record);
      this.rows.write(table, records);
      this.#written = table;
    }
    this.table = table;
    if (alarm === this.#alarm) return;
    this.#alarm = alarm;
    void (alarm === null ? this.#storage.deleteAlarm() : this.#storage.setAlarm(alarm));
  }

  /** The alarm is spent, even if it came early. */
  rang(): void {
    this.#alarm = null;
  }

  erase(): void {
    this.rows.erase();
    this.table = null;
    this.#written = null;
    this.#alarm = null;
  }

  /** An alarm that is still to come, and soon enough, is left alone: it is set again when it rings. */
  #alarmFor(table: Table, now: number): number | null {
    const turn = table.match?.turn;
    const pace = turn && paceEnd(table, turn) > now ? paceEnd(table, turn) : Infinity;
    const due = Math.min(dueAt(table), pace);
    const expiry = expiresAt(table) > now ? expiresAt(table) : now + LIMITS.keepUnplayedMs;
    const wanted = Math.min(due, expiry);
    const comingToRest = due === Infinity && this.table !== null && dueAt(this.table) < Infinity;
    if (!comingToRest && this.#alarm !== null && this.#alarm > now && this.#alarm <= wanted) return this.#alarm;
    return wanted === Infinity ? null : wanted;
  }

  /** Whether `catchUp` would give this table: all that has happened since the write is that its move was played. */
  #followsFromRow(table: Table, oneThingFellDue: boolean, alarm: number | null): boolean {
    const stored = this.#written?.match?.turn;
    const turn = table.match?.turn;
    if (!stored?.held || turn?.id !== stored.id + 1 || alarm !== paceEnd(table, turn)) return false;
    return (
      table === this.table || (this.table === this.#written && oneThingFellDue && table.people === this.table?.people)
    );
  }
}

/** While a move is held, the alarm is never later than the end of its pace. A later one shows that it was played. */
function catchUp(table: Table, alarm: number | null): Table {
  const turn = table.match?.turn;
  if (!turn?.held || alarm === null || alarm <= paceEnd(table, turn)) return table;
  return step(table, { type: "tick" }, alarm - table.settings.paceMs, secureRandom).table;
}
