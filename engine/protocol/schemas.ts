/**
 * The contract. These schemas validate what comes in, give the types of what goes out, and are published as
 * OpenAPI. Clients import only the types, which keeps the validator out of the site.
 */

import * as v from "valibot";
import type { Refusal } from "../refusals.ts";
import { PROTOCOL } from "./limits.ts";
import { parseName } from "./name.ts";

const about = <Schema extends v.GenericSchema>(schema: Schema, text: string) => v.pipe(schema, v.description(text));

type WithoutField<Each> = Each extends unknown ? Omit<Each, "field"> : never;

/** Valibot carries a string for each check that fails. Here that is a refusal, to which `readJson` adds the field. */
const orElse = (refusal: WithoutField<Refusal>) => JSON.stringify(refusal);

const text = v.string(orElse({ code: "not_string" }));
const flag = v.boolean(orElse({ code: "not_boolean" }));
const count = v.pipe(v.number(orElse({ code: "not_whole" })), v.integer(orElse({ code: "not_whole" })));
const time = about(count, "Milliseconds since the epoch, on the server's clock.");
const seat = about(count, "A place in the match's turn order, counted from 0.");

function between(least: number, most: number) {
  const message = orElse({ code: "not_between", least, most });
  return v.pipe(v.number(message), v.integer(message), v.minValue(least, message), v.maxValue(most, message));
}

// Tables

export const Settings = v.object({
  minPlayers: about(count, "The countdown starts when this many are present: 2 to maxPlayers."),
  maxPlayers: about(count, "Seats in a match: 2 to the game's most."),
  countdownMs: about(between(0, 600_000), "The wait before each match."),
  turnMs: about(between(200, 600_000), "After this the server moves for the player."),
  paceMs: about(between(0, 5000), "No move is played sooner than this after its turn began. At most turnMs."),
  graceMs: about(between(0, 600_000), "How long a person with a key may be disconnected."),
});
export type Settings = v.InferOutput<typeof Settings>;

export const QuickRequest = v.object({ game: text });

export const TableRequest = v.object({
  game: text,
  listed: v.optional(flag),
  settings: v.optional(
    v.pipe(
      v.custom<unknown>((value) => !Array.isArray(value), orElse({ code: "not_object" })),
      v.partial(v.strictObject(Settings.entries)),
    ),
  ),
});
export type TableRequest = v.InferOutput<typeof TableRequest>;

const TableInfo = v.object({ id: text, game: text, listed: flag, settings: Settings });
export type TableInfo = v.InferOutput<typeof TableInfo>;

const addresses = { url: about(text, "The table's page."), socket: about(text, "The table's WebSocket.") };

export const NewTable = v.object({ ...TableInfo.entries, ...addresses });
export type NewTable = v.InferOutput<typeof NewTable>;

const Phase = v.picklist(["waiting", "countdown", "playing"]);
export type Phase = v.InferOutput<typeof Phase>;

export const ListedTable = v.object({
  id: text,
  game: text,
  phase: Phase,
  people: count,
  watchers: count,
  ...addresses,
});
export type ListedTable = v.InferOutput<typeof ListedTable>;
export const TableList = v.object({ tables: v.array(ListedTable) });

export const Health = v.object({ ok: v.literal(true), protocol: v.literal(PROTOCOL) });

export const GameList = v.object({
  games: v.array(v.object({ id: text, name: text, minPlayers: count, maxPlayers: count })),
});

export const Failure = v.object({ error: v.object({ code: text, message: text }) });
export type Failure = v.InferOutput<typeof Failure>;

// Matches

const MoveEvent = v.object({
  type: v.literal("move"),
  at: time,
  seat,
  move: text,
  auto: about(flag, "The clock played it."),
  drew: v.optional(about(count, "What the move drew. Only in records.")),
});
export type MoveEvent = v.InferOutput<typeof MoveEvent>;

export const MatchEvent = v.variant("type", [
  MoveEvent,
  v.object({ type: v.literal("blocked"), at: time, seat }),
  v.object({ type: v.literal("out"), at: time, seat, reason: about(text, "edge, resigned or left.") }),
]);
export type MatchEvent = v.InferOutput<typeof MatchEvent>;

export const Seat = v.object({ id: text, name: text, out: flag });
export type Seat = v.InferOutput<typeof Seat>;

export const Result = v.object({
  winner: v.nullable(seat),
  reason: about(text, "score, tiebreak or survivor, or nobody when there is no winner."),
});

export const MatchSummary = v.object({ number: count, seats: v.array(Seat), result: Result, endedAt: time });
export type MatchSummary = v.InferOutput<typeof MatchSummary>;
export const MatchList = v.object({ matches: v.array(MatchSummary) });

export const Setup = about(v.unknown(), "The game's chance outcomes before the first move.");

export const MatchRecord = v.object({
  format: v.literal(1),
  game: text,
  table: text,
  number: count,
  settings: Settings,
  seats: v.array(Seat),
  startedAt: time,
  endedAt: time,
  setup: Setup,
  events: v.array(MatchEvent),
  result: Result,
});
export type MatchRecord = v.InferOutput<typeof MatchRecord>;

// What a client sends

const Name = v.pipe(
  text,
  v.description("1 to 24 characters as a reader counts them, one of them visible, in at most 256 bytes."),
  v.rawTransform(({ dataset, addIssue, NEVER }) => {
    const name = parseName(dataset.value);
    if (name.ok) return name.value;
    addIssue({ message: orElse(name.error) });
    return NEVER;
  }),
);

const Key = v.pipe(
  text,
  v.description("A secret that the client makes up and keeps. It gives the person the same id at every table."),
  v.regex(/^[\s\S]{16,128}$/u, orElse({ code: "wrong_length", least: 16, most: 128 })),
);

export const MoveMessage = v.object({ type: v.literal("move"), turn: count, move: text });

export const ClientMessage = v.variant(
  "type",
  [
    MoveMessage,
    v.object({
      type: v.literal("join"),
      name: Name,
      key: v.optional(Key),
      legal: v.optional(about(flag, "false leaves the legal moves out of each state.")),
    }),
    v.object({ type: v.literal("start") }),
    v.object({ type: v.literal("resign") }),
    v.object({ type: v.literal("leave") }),
  ],
  orElse({ code: "not_one_of", choices: ["join", "move", "start", "resign", "leave"] }),
);
export type ClientMessage = v.InferOutput<typeof ClientMessage>;

// What the server sends

const Turn = v.object({
  id: about(count, "Rises through the table's whole life."),
  seat,
  startedAt: time,
  deadline: time,
  legal: v.optional(about(v.array(text), "Only for the player on turn, until their move is accepted.")),
  held: v.optional(about(text, "Only for the player on turn: their accepted move, until it is played.")),
});
export type Turn = v.InferOutput<typeof Turn>;

export const View = about(v.unknown(), "The game's own part: only what this connection may know.");

const Match = v.object({
  number: count,
  seats: v.array(Seat),
  turn: v.nullable(Turn),
  view: View,
  log: v.object({ from: about(count, "The index of the first of these events."), events: v.array(MatchEvent) }),
  result: v.nullable(Result),
});
export type Match<View = unknown> = Omit<v.InferOutput<typeof Match>, "view"> & { view: View };

export const State = v.object({
  type: v.literal("state"),
  protocol: v.literal(PROTOCOL),
  now: time,
  table: TableInfo,
  phase: Phase,
  startsAt: v.nullable(time),
  people: v.array(v.object({ id: text, name: text, present: flag, played: count, won: count })),
  watchers: count,
  you: v.nullable(v.object({ id: text, seat: v.nullable(seat) })),
  match: v.nullable(Match),
});
export type State<View = unknown> = Omit<v.InferOutput<typeof State>, "match"> & { match: Match<View> | null };

export const Accepted = v.object({ type: v.literal("accepted"), turn: count, move: text });
export type Accepted = v.InferOutput<typeof Accepted>;

export const ERROR_CODES = [
  "bad_message",
  "not_playing",
  "stale_turn",
  "not_your_turn",
  "already_moved",
  "illegal_move",
  "not_joined",
  "cannot_start",
  "table_full",
  "idle",
  "internal",
] as const;
export type ErrorCode = (typeof ERROR_CODES)[number];

export const ErrorMessage = v.object({
  type: v.literal("error"),
  code: about(text, `One of ${ERROR_CODES.join(", ")}. More may be added.`),
  message: text,
  turn: v.optional(count),
});
export type ErrorMessage = v.InferOutput<typeof ErrorMessage>;

export const ServerMessage = v.variant("type", [State, Accepted, ErrorMessage]);
export type ServerMessage<View = unknown> = State<View> | Accepted | ErrorMessage;
