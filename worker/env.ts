/** The bindings of wrangler.toml, and what each object can be asked. The objects know each other only through this. */
import type { LobbyTable, Settings } from "../engine/protocol/schemas.ts";
import type { HostAction } from "../engine/table/host.ts";
import type { Listing } from "../engine/table/lobby.ts";
import type { Report, Terms } from "../engine/table/table.ts";
import type { Problem } from "./faults.ts";

/** A variable set in the dashboard or with `--var` arrives as a string. */
type Figure = number | string;

export interface Env {
  TABLES: DurableObjectNamespace<TableCalls>;
  LOBBIES: DurableObjectNamespace<LobbyCalls>;
  CLUBS: DurableObjectNamespace<ClubCalls>;
  ADDRESSES: DurableObjectNamespace<AddressCalls>;
  /** An operator may delete either of these. */
  TABLES_MADE?: RateLimit;
  CONNECTIONS_OPENED?: RateLimit;
  MOST_CONNECTIONS: Figure;
  MATCHES_BEFORE_REST: Figure;
  TABLE_ROWS_A_DAY: Figure;
  MADE_BY_ADDRESS_A_DAY: Figure;
  /** A secret, which need not be set. */
  OPERATOR_KEY?: string;
}

/** What an object answers to the routes. JSON that is stored as text is passed on as text. */
export type Answer = { json: string } | Problem;

export interface TableOrder {
  id: string;
  game: string;
  listed: boolean;
  settings: Settings;
  terms?: Terms;
}

/** Each of these is safe to repeat. */
export interface TableCalls extends Rpc.DurableObjectBranded {
  /** Gives the table's `TableInfo`. */
  create(order: TableOrder): Answer;
  state(id: string): Answer;
  matches(id: string, before: number): Answer;
  record(id: string, number: number): Answer;
  listing(id: string): Answer;
  /** `by` is the id that goes with the request's key. */
  actAsHost(id: string, by: string, action: HostAction): Answer;
  removed(id: string, by: string): Answer;
  erase(id: string): Answer;
}

export interface LobbyCalls extends Rpc.DurableObjectBranded {
  /** A listed table says how it stands. During a deploy, an older one may leave out its game. */
  hear(listing: Listing, game?: string): void;
  list(game: string): Promise<LobbyTable[]>;
  /** The id of the table where the caller should join. It may have yet to be made. */
  promiseSeat(game: string): Promise<string>;
}

export interface ClubCalls extends Rpc.DurableObjectBranded {
  /** `rows` is how many the table has written today. */
  takeReports(table: string, reports: readonly Report[], rows: number): void;
}

export interface AddressCalls extends Rpc.DurableObjectBranded {
  /** Counts one more thing made today, if that is no more than `most`, and says whether it was. */
  count(address: string, most: number): boolean;
}
