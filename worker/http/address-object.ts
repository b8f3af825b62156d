import { DurableObject } from "cloudflare:workers";
import { endOfDay } from "../../engine/protocol/limits.ts";
import type { AddressCalls, Env } from "../env.ts";
import { log } from "../faults.ts";
import { personId } from "../ids.ts";

const FORMAT = 1;

/**
 * Counts the tables and clubs that each network address makes in a day. It keeps only a hash of the address, salted
 * afresh each day, and forgets all of it at midnight.
 */
export class AddressObject extends DurableObject<Env> implements AddressCalls {
  count(address: string, most: number): boolean {
    const { sql } = this.ctx.storage;
    const hash = personId(this.#salt() + address);
    const made = sql.exec<{ made: number }>("SELECT made FROM counts WHERE hash = ?", hash).toArray()[0]?.made ?? 0;
    if (made >= most) return false;
    sql.exec("INSERT OR REPLACE INTO counts VALUES (?, ?)", hash, made + 1);
    if ((made + 1) % 100 === 0 || made + 1 === most) log("address_busy", { address: hash.slice(0, 8), made: made + 1 });
    return true;
  }

  override alarm(): void {
    this.#forgetUnlessToday();
  }

  #salt(): string {
    const today = this.#forgetUnlessToday();
    if (today) return today;
    const { sql } = this.ctx.storage;
    const [salt, until] = [personId(undefined), endOfDay(Date.now())];
    sql.exec("CREATE TABLE day (format INTEGER, until INTEGER, salt TEXT)");
    sql.exec("CREATE TABLE counts (hash TEXT PRIMARY KEY, made INTEGER) WITHOUT ROWID");
    sql.exec("INSERT INTO day VALUES (?, ?, ?)", FORMAT, until, salt);
    void this.ctx.storage.setAlarm(until);
    return salt;
  }

  /** Gives today's salt, if there is one. */
  #forgetUnlessToday(): string | undefined {
    const { sql } = this.ctx.storage;
    if (sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'day'").toArray().length === 0) return undefined;
    const [day] = sql.exec<{ salt: string }>("SELECT salt FROM day WHERE format = ? AND until > ?", FORMAT, Date.now());
    if (!day) sql.exec("DROP TABLE day; DROP TABLE counts");
    return day?.salt;
  }
}
