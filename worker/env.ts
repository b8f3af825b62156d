/** The bindings of wrangler.toml, and what each object can be asked. The objects know each other only through this. */
import type { Failure, TableInfo } from "../engine/protocol/schemas.ts";
import type { Entry, Listing } from "../engine/table/lobby.ts";

/** A variable set in the dashboard or with `--var` arrives as a string. */
export interface Env {
  TABLES: DurableObjectNamespace<TableCalls>;
  LOBBIES: DurableObjectNamespace<LobbyCalls>;
  TABLES_MADE: RateLimit;
  CONNECTIONS_OPENED: RateLimit;
  MOST_CONNECTIONS: number | string;
  MATCHES_BEFORE_REST: number | string;
}

/** What an object answers to the routes. JSON that is stored as text is passed on as text. */
export type Answer = { json: string } | (Failure["error"] & { code: "not_found" | "internal" });

export interface TableCalls extends Rpc.DurableObjectBranded {
  create(info: TableInfo): Answer;
  state(id: string): Answer;
  matches(id: string, before: number): Answer;
  record(id: string, number: number): Answer;
}

export interface LobbyCalls extends Rpc.DurableObjectBranded {
  /** A listed table says how it stands. */
  hear(listing: Listing): void;
  list(): Entry[];
  /** The id of the table where the caller should join. It may have yet to be made. */
  promiseSeat(gameId: string): string;
}
