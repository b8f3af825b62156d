import { games } from "../../engine/games/list.ts";
import { LIMITS } from "../../engine/protocol/limits.ts";
import type { MatchRecord, MatchSummary } from "../../engine/protocol/schemas.ts";
import type { Outcome } from "../../engine/table/step.ts";
import { migrate, pack, TABLE_FORMAT, unpack } from "../../engine/table/stored.ts";
import { dueAt, expiresAt, type Table } from "../../engine/table/table.ts";
import { secureRandom } from "../ids.ts";

export class LaterFormat extends Error {
  override name = "LaterFormat";

  constructor(format: number) {
    super(
      `This table was stored by a later version of Parlour, in format ${format}; this one reads up to ${TABLE_FORMAT}. ` +
        "It has been left untouched.",
    );
  }
}

/** Integer primary keys need no index, and each index entry would be billed as another row. */
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS current (one INTEGER PRIMARY KEY, format INTEGER NOT NULL, data TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS records (
    number INTEGER PRIMARY KEY, format INTEGER NOT NULL, summary TEXT NOT NULL, data TEXT NOT NULL
  );
  INSERT OR IGNORE INTO current VALUES (1, 0, '');`;

/**
 * A table's rows and its alarm: one row for the table, and one for each finished match. Rows written are the bill, and
 * setting an alarm counts as one. Nothing is stored until the first change.
 */
export class TableStorage {
  table: Table | null = null;

  readonly #storage: DurableObjectStorage;
  #alarm: number | null;
  #exist: boolean;
  /** The row is in an earlier format, and must be rewritten before the alarm is touched. */
  #outdated = false;

  constructor(storage: DurableObjectStorage, alarm: number | null) {
    this.#storage = storage;
    this.#alarm = alarm;
    this.#exist = storage.sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'current'").toArray().length > 0;
    const [row] = this.#select<{ format: number; data: string }>("SELECT format, data FROM current");
    if (!row) return;
    if (row.format > TABLE_FORMAT) throw new LaterFormat(row.format);
    this.table = migrate(unpack(row.data, games), row.format, alarm, secureRandom);
    this.#outdated = row.format < TABLE_FORMAT;
  }

  /** Writes and alarms with no await between them commit together, and before any message goes out. */
  commit({ table, effects }: Outcome, now: number): void {
    const alarm = this.#alarmFor(table, now);
    const records = effects.flatMap((effect) => (effect.type === "record" ? [effect.record] : []));
    if (table !== this.table || this.#outdated) this.#write(table, records);
    this.table = table;
    if (alarm === this.#alarm) return;
    this.#alarm = alarm;
    void (alarm === null ? this.#storage.deleteAlarm() : this.#storage.setAlarm(alarm));
  }

  /** The alarm is spent, even if it came early. */
  onAlarm(): void {
    this.#alarm = null;
  }

  /** The JSON of each summary, the newest first. */
  summaries(before: number): string[] {
    return this.#select<{ summary: string }>(
      "SELECT summary FROM records WHERE number < ? ORDER BY number DESC LIMIT ?",
      before,
      LIMITS.matchesInPage,
    ).map(({ summary }) => summary);
  }

  record(number: number): string | undefined {
    return this.#select<{ data: string }>("SELECT data FROM records WHERE number = ?", number)[0]?.data;
  }

  erase(): void {
    this.table = null;
    this.#alarm = null;
    this.#exist = false;
    void this.#storage.deleteAlarm();
    void this.#storage.deleteAll();
  }

  /**
   * An alarm that is still to come, and soon enough, is left alone: it is set again when it fires. But a table that
   * has nothing more to do is not woken for nothing.
   */
  #alarmFor(table: Table, now: number): number | null {
    const due = dueAt(table);
    const expiry = expiresAt(table) > now ? expiresAt(table) : now + LIMITS.keepUnplayedMs;
    const wanted = Math.min(due, expiry);
    const goingIdle = due === Infinity && this.table !== null && dueAt(this.table) < Infinity;
    if (!goingIdle && this.#alarm !== null && this.#alarm > now && this.#alarm <= wanted) return this.#alarm;
    return wanted === Infinity ? null : wanted;
  }

  #write(table: Table, records: readonly MatchRecord[]): void {
    const { sql } = this.#storage;
    this.#storage.transactionSync(() => {
      if (!this.#exist) sql.exec(SCHEMA);
      for (const record of records) {
        const { format, number, seats, result, endedAt } = record;
        const summary = JSON.stringify({ number, seats, result, endedAt } satisfies MatchSummary);
        sql.exec("INSERT INTO records VALUES (?, ?, ?, ?)", number, format, summary, JSON.stringify(record));
        if (table.recorded > LIMITS.records) {
          sql.exec("DELETE FROM records WHERE number = (SELECT min(number) FROM records)");
        }
      }
      sql.exec("UPDATE current SET format = ?, data = ? WHERE one = 1", TABLE_FORMAT, pack(table));
    });
    this.#exist = true;
    this.#outdated = false;
  }

  #select<Row extends Record<string, SqlStorageValue>>(query: string, ...values: number[]): Row[] {
    return this.#exist ? this.#storage.sql.exec<Row>(query, ...values).toArray() : [];
  }
}
