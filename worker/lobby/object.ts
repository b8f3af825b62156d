import { DurableObject } from "cloudflare:workers";
import { findGame } from "../../engine/games/list.ts";
import {
  applyListing,
  busiestFirst,
  type Entry,
  hasExpired,
  type Listing,
  promiseSeat,
} from "../../engine/table/lobby.ts";
import type { Env, LobbyCalls } from "../env.ts";
import { newTableId } from "../ids.ts";

/** Entries in any other format are passed over: each table that is in use soon says again how it stands. */
const FORMAT = 1;

/** One game's listed tables. No method awaits, so two quick-match callers can't be promised the same seat. */
export class LobbyObject extends DurableObject<Env> implements LobbyCalls {
  readonly #entries = new Map<string, Entry>();

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    const { sql } = ctx.storage;
    sql.exec("CREATE TABLE IF NOT EXISTS entries (id TEXT PRIMARY KEY, format INTEGER, data TEXT) WITHOUT ROWID");
    for (const { id, data } of sql.exec<{ id: string; data: string }>(
      "SELECT id, data FROM entries WHERE format = ?",
      FORMAT,
    )) {
      this.#entries.set(id, JSON.parse(data));
    }
  }

  hear(listing: Listing): void {
    if (!this.#entries.has(listing.id)) this.#live();
    this.#put(applyListing(this.#entries.get(listing.id), listing));
  }

  list(): Entry[] {
    return busiestFirst(this.#live());
  }

  promiseSeat(gameId: string): string {
    const game = findGame(gameId);
    if (!game) throw new Error(`There is no game ${gameId}.`);
    const entry = promiseSeat(this.#live(), game, Date.now(), newTableId());
    this.#put(entry);
    return entry.id;
  }

  #put(entry: Entry): void {
    this.ctx.storage.sql.exec(
      "INSERT OR REPLACE INTO entries VALUES (?, ?, ?)",
      entry.id,
      FORMAT,
      JSON.stringify(entry),
    );
    this.#entries.set(entry.id, entry);
  }

  /** Clears out the entries of tables that have gone quiet, and gives the rest. */
  #live(): Entry[] {
    const now = Date.now();
    for (const entry of this.#entries.values()) {
      if (!hasExpired(entry, now)) continue;
      this.ctx.storage.sql.exec("DELETE FROM entries WHERE id = ?", entry.id);
      this.#entries.delete(entry.id);
    }
    return [...this.#entries.values()];
  }
}
