import { isWorthReporting, listingOf } from "../../engine/table/lobby.ts";
import type { Table } from "../../engine/table/table.ts";
import type { Env, LobbyCalls } from "../env.ts";
import { logFault } from "../log.ts";

/** Keeps a table's lobby up to date. The table never waits for an answer, and plays on if there is none. */
export class LobbyReporter {
  readonly #lobbies: Env["LOBBIES"];
  /** Calls on one stub arrive in order. One that has failed is broken for good. */
  #stub: DurableObjectStub<LobbyCalls> | undefined;
  #watchers: number;
  #missed = false;

  constructor(lobbies: Env["LOBBIES"], watchers: number) {
    this.#lobbies = lobbies;
    this.#watchers = watchers;
  }

  async report(before: Table, after: Table, watchers: number): Promise<void> {
    const listing = listingOf(after, watchers);
    if (!this.#missed && !isWorthReporting(listingOf(before, this.#watchers), listing)) return;
    this.#watchers = watchers;
    this.#missed = false;
    try {
      this.#stub ??= this.#lobbies.getByName(after.game.id);
      await this.#stub.hear(listing);
    } catch (error) {
      this.#stub = undefined;
      this.#missed = true;
      logFault("lobby", error, { table: after.id });
    }
  }
}
