import { isObject } from "../engine/checked.ts";
import type { ListedTable, MatchSummary, NewTable, State, TableRequest } from "../engine/protocol/schemas.ts";

/** The server's refusal, with its code; or `unreachable` or `not_parlour` when there was none to be had. */
export class ApiError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

const TIMEOUT_MS = 15_000;

/** Calls a route under `/api`. `server` is an origin, such as `http://localhost:8787`. */
export async function request<Answer>(server: string, path: string, body?: object): Promise<Answer> {
  // Node 20's fetch can lose track of a connection that closes at once. `AbortSignal.timeout` would then let the
  // process end without a word, as its timer holds nothing open.
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), TIMEOUT_MS);
  let response: Response | undefined;
  let answer: unknown;
  try {
    response = await fetch(`${server}/api${path}`, {
      signal: patience.signal,
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    answer = JSON.parse(await response.text());
  } catch (error) {
    if (!response || !(error instanceof SyntaxError))
      throw new ApiError("unreachable", `No server answers at ${server}.`);
  } finally {
    clearTimeout(timer);
  }
  if (response.ok && isObject(answer)) return answer as Answer;
  const error = isObject(answer) ? answer.error : null;
  if (isObject(error) && typeof error.code === "string") throw new ApiError(error.code, String(error.message));
  throw new ApiError("not_parlour", `${server} answered ${response.status}, and not as a Parlour server would.`);
}

const tablePath = (id: string) => `/tables/${encodeURIComponent(id)}`;

export const socketAddress = (server: string, id: string): string =>
  `${server.replace(/^http/, "ws")}/api${tablePath(id)}/ws`;

export const makeTable = (server: string, wanted: TableRequest): Promise<NewTable> =>
  request(server, "/tables", wanted);

export const quickMatch = (server: string, game: string): Promise<NewTable> => request(server, "/quick", { game });

export const readTable = (server: string, id: string): Promise<State> => request(server, tablePath(id));

export const listTables = async (server: string): Promise<ListedTable[]> =>
  (await request<{ tables: ListedTable[] }>(server, "/tables")).tables;

export async function listMatches(server: string, id: string, before?: number): Promise<MatchSummary[]> {
  const query = before === undefined ? "" : `?before=${before}`;
  return (await request<{ matches: MatchSummary[] }>(server, `${tablePath(id)}/matches${query}`)).matches;
}

/** The record as it came: pass it to `checkRecord`. */
export const readRecord = (server: string, id: string, number: number): Promise<unknown> =>
  request(server, `${tablePath(id)}/matches/${number}`);
