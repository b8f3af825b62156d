import { games } from "../engine/games.ts";
import { LIMITS } from "../engine/limits.ts";
import type { MatchRecord, MatchSummary } from "../engine/protocol.ts";
import { pack, TABLE_FORMAT, unpack } from "../engine/table/stored.ts";
import type { Table } from "../engine/table/table.ts";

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

/** A table's SQL: one row for the table, and one for each finished match. Nothing is stored until the first write. */
export class Rows {
  readonly #storage: DurableObjectStorage;
  #exist: boolean;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
    this.#exist = storage.sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'current'").toArray().length > 0;
  }

  read(): Table | null {
    const [row] = this.#select<{ format: number; data: string }>("SELECT format, data FROM current");
    if (!row) return null;
    if (row.format > TABLE_FORMAT) throw new LaterFormat(row.format);
    return unpack(row.data, games);
  }

  write(table: Table, records: readonly MatchRecord[]): void {
    const { sql } = this.#storage;
    const writeTable = () =>
      sql.exec("UPDATE current SET format = ?, data = ? WHERE one = 1", TABLE_FORMAT, pack(table));
    if (this.#exist && records.length === 0) {
      writeTable();
      return;
    }
    this.#storage.transactionSync(() => {
      if (!this.#exist) sql.exec(SCHEMA);
      for (const record of records) {
        const { format, number, seats, result, endedAt } = record;
        const summary: MatchSummary = { number, seats, result, endedAt };
        sql.exec(
          "INSERT INTO records VALUES (?, ?, ?, ?)",
          number,
          format,
          JSON.stringify(summary),
          JSON.stringify(record),
        );
        if (table.recorded > LIMITS.records)
          sql.exec("DELETE FROM records WHERE number = (SELECT min(number) FROM records)");
      }
      writeTable();
    });
    this.#exist = true;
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
    this.#exist = false;
    void this.#storage.deleteAlarm();
    void this.#storage.deleteAll();
  }

  #select<Row extends Record<string, SqlStorageValue>>(query: string, ...values: number[]): Row[] {
    return this.#exist ? this.#storage.sql.exec<Row>(query, ...values).toArray() : [];
  }
}
