import { findGame } from "../../engine/games/list.ts";
import { LIMITS } from "../../engine/protocol/limits.ts";
import { utf8Length } from "../../engine/protocol/name.ts";
import { readJson } from "../../engine/protocol/read.ts";
import { ClientMessage, type TableInfo } from "../../engine/protocol/schemas.ts";
import { defaultSettings } from "../../engine/protocol/settings.ts";
import { explain } from "../../engine/refusals.ts";
import type { Effect } from "../../engine/table/effects.ts";
import { stateFor } from "../../engine/table/state.ts";
import { type Input, step } from "../../engine/table/step.ts";
import { dueAt, expiresAt, newTable, presentAt, type Table } from "../../engine/table/table.ts";
import { type Connection, Connections, send } from "../connections.ts";
import type { Env } from "../env.ts";
import { personId, secureRandom } from "../ids.ts";
import { LobbyReporter } from "../lobby/reporter.ts";
import { log } from "../log.ts";
import { errorMessage, prepareMessages, type Sender } from "./messages.ts";
import { TableStorage } from "./storage.ts";

/**
 * Runs one table: it turns what happens on the sockets into inputs, and each step's outcome into a write and then
 * sends. Nothing here awaits, so no event can come between reading the table and telling of the result.
 */
export class TableRunner {
  readonly storage: TableStorage;
  readonly #env: Env;
  readonly #connections: Connections;
  readonly #lobby: LobbyReporter;
  #fresh = true;
  /** The table's idea of who is present may be out of date. It stays set if bringing it up to date fails. */
  #presenceIsStale = true;

  constructor(ctx: DurableObjectState, env: Env, alarm: number | null) {
    this.#env = env;
    this.storage = new TableStorage(ctx.storage, alarm);
    this.#connections = new Connections(ctx);
    this.#lobby = new LobbyReporter(env.LOBBIES, this.#connections.watchers());
  }

  /** Makes the table, unless it exists: quick match may ask for the same one many times. */
  create({ id, game: gameId, listed, settings }: TableInfo, now: number): void {
    const game = findGame(gameId);
    if (this.open(id, now) || !game) return;
    this.storage.commit({ table: newTable(id, game, listed, settings, now), effects: [] }, now);
    log("table_made", { table: id, game: gameId, listed });
  }

  /** Brings the table up to date for a request, and says whether there is one. */
  open(id: string, now: number): boolean {
    const game = findGame(id);
    // A game's permanent table is stored only once something happens at it.
    if (game) this.storage.table ??= newTable(id, game, true, defaultSettings(game), now);
    this.tick(now);
    return this.storage.table !== null;
  }

  tick(now: number): void {
    this.#onWake(now, false);
    this.#run({ type: "tick" }, now);
  }

  /** The `state` for a new watcher. */
  state(now: number): string {
    return JSON.stringify(
      stateFor(this.storage.table as Table, null, { now, watchers: this.#connections.watchers(), from: 0 }),
    );
  }

  connect(socket: WebSocket, local: boolean, now: number): void {
    const evicted = this.#connections.size >= Number(this.#env.MOST_CONNECTIONS) && this.#connections.toEvict();
    if (evicted) this.#close(evicted, 1013, "This table has too many connections.", now);
    this.#connections.accept(socket, local, now);
    send(socket, this.state(now));
  }

  receive(socket: WebSocket, frame: string | ArrayBuffer, now: number): void {
    const connection = this.#connections.find(socket);
    if (!connection) return;
    this.#connections.noteMessage(connection, now);
    this.#onWake(now, true);
    if (isTooLarge(frame))
      return this.#close(connection, 1009, `A frame may be ${LIMITS.frameBytes} bytes at most.`, now);

    const read = readJson(ClientMessage, frame);
    const type = read.ok ? read.value.type : null;
    const flooding = () => this.#close(connection, 1008, "Too many messages in ten seconds.", now);
    if (type !== "move" && !connection.messages.count(now)) return flooding();
    if (type === "join" && !connection.joins.count(now)) return flooding();

    this.#runOverdue(now);
    if (!read.ok) return send(socket, errorMessage("bad_message", explain(read.error)));
    const before = this.storage.table;
    this.#handle(connection, read.value, now);
    // Only a turn's accepted move changes the table, and that one is free.
    if (type === "move" && this.storage.table === before && !connection.messages.count(now)) flooding();
  }

  disconnect(socket: WebSocket, now: number): void {
    this.#connections.end(socket);
    this.#presenceIsStale = true;
    this.#onWake(now, true);
  }

  #handle(connection: Connection, message: ClientMessage, now: number): void {
    const { joined, local } = connection;
    const id = joined?.id ?? null;
    if (message.type === "move")
      return this.#run({ type: "move", id, turn: message.turn, move: message.move }, now, { connection });
    if (message.type !== "join") return this.#run({ type: message.type, id }, now, { connection });
    const { name, key, legal = true } = message;
    const joining = joined ?? { id: personId(key), keyed: key !== undefined, legal };
    this.#run({ type: "join", id: joining.id, name, keyed: joining.keyed, local }, now, { connection, joining });
  }

  /** What every event begins with: finding out who is still there, and whether the table has expired. */
  #onWake(now: number, bySocket: boolean): void {
    const { table } = this.storage;
    if (!table) return;
    if (this.#connections.size === 0 && table.people.length === 0 && now >= expiresAt(table)) {
      this.storage.erase();
      return log("table_expired", { table: table.id });
    }
    if (this.#fresh && !bySocket && !this.#connections.inherited && wasInterrupted(table, now)) {
      this.#run({ type: "restart" }, now);
      log("table_restarted", { table: table.id, people: table.people.length });
    }
    this.#fresh = false;
    for (const { socket } of this.#connections.silent(now)) {
      this.#connections.end(socket, 1001, "Silent for 90 seconds.");
      this.#presenceIsStale = true;
    }
    if (this.#presenceIsStale) this.#syncPresence(now);
  }

  #close(connection: Connection, code: number, reason: string, now: number): void {
    this.#connections.end(connection.socket, code, reason);
    log("connection_closed", { table: this.storage.table?.id, code });
    if (connection.joined) this.#syncPresence(now);
  }

  #syncPresence(now: number): void {
    this.#presenceIsStale = true;
    this.#runOverdue(now);
    this.#run({ type: "presence", connected: this.#connections.people() }, now);
    this.#presenceIsStale = false;
  }

  /** What is overdue may unseat people, so it is handled before an input is made from who the connections are. */
  #runOverdue(now: number): void {
    if (this.storage.table && dueAt(this.storage.table) <= now) this.#run({ type: "tick" }, now);
  }

  #run(input: Input, now: number, sender?: Sender): void {
    const before = this.storage.table;
    if (!before) return;
    const outcome = step(before, input, now, secureRandom, Number(this.#env.MATCHES_BEFORE_REST));
    const sendMessages = prepareMessages(outcome.effects, this.#connections, now, sender);
    this.storage.commit(outcome, now);
    sendMessages();
    outcome.effects.forEach(logMatch);
    if (before.listed && outcome.table !== before)
      void this.#lobby.report(before, outcome.table, this.#connections.watchers());
  }
}

/** An alarm that is later than this was probably missed while the server was down. */
const OVERSLEPT_MS = 2000;

/**
 * For a table that wakes with no sockets. Either it has lost those of people who were present, or it is waiting for
 * people after one outage, and a second has used up their time.
 */
const wasInterrupted = (table: Table, now: number) =>
  presentAt(table).length > 0 || (table.people.some(({ away }) => away?.outage) && now > dueAt(table) + OVERSLEPT_MS);

const isTooLarge = (frame: string | ArrayBuffer) =>
  typeof frame === "string"
    ? frame.length > LIMITS.frameBytes || utf8Length(frame) > LIMITS.frameBytes
    : frame.byteLength > LIMITS.frameBytes;

function logMatch(effect: Effect): void {
  if (effect.type !== "record") return;
  const { table, game, number, seats, events, result } = effect.record;
  log("match_ended", { table, game, number, seats: seats.length, events: events.length, reason: result.reason });
}
