import type { LobbyObject } from "./lobby-object.ts";
import type { TableObject } from "./table-object.ts";

/** The bindings of wrangler.toml. A variable set in the dashboard or with `--var` arrives as a string. */
export interface Env {
  TABLES: DurableObjectNamespace<TableObject>;
  LOBBIES: DurableObjectNamespace<LobbyObject>;
  TABLES_MADE: RateLimit;
  CONNECTIONS_OPENED: RateLimit;
  MOST_CONNECTIONS: number | string;
  MATCHES_BEFORE_REST: number | string;
}
