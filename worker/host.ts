import { findGame } from "../engine/games.ts";
import { readMessage } from "../engine/incoming.ts";
import { LIMITS } from "../engine/limits.ts";
import { utf8Length } from "../engine/name.ts";
import type { ClientMessage, TableInfo } from "../engine/protocol.ts";
import { type Effect, refusal } from "../engine/table/effects.ts";
import { defaultSettings } from "../engine/table/settings.ts";
import { stateWriter } from "../engine/table/state.ts";
import { type Input, step } from "../engine/table/step.ts";
import { dueAt, expiresAt, newTable, presentAt, type Table } from "../engine/table/table.ts";
import { secureRandom } from "./chance.ts";
import { type Connection, Connections, send } from "./connections.ts";
import type { Env } from "./env.ts";
import { personId } from "./ids.ts";
import { LobbyLine } from "./lobby-line.ts";
import { log } from "./log.ts";
import { preparePost, type Sender } from "./post.ts";
import { Store } from "./store.ts";

/**
 * Runs one table: it turns what happens on the sockets into inputs, and each step's outcome into a write and then
 * sends. Nothing here awaits, so no event can come between reading the table and telling of the result.
 */
export class Host {
  readonly store: Store;
  readonly #env: Env;
  readonly #connections: Connections;
  readonly #lobby: LobbyLine;
  #fresh = true;
  /** The table's idea of who is present may be out of date. It stays set if a roll call fails. */
  #rollDue = true;

  constructor(ctx: DurableObjectState, env: Env, alarm: number | null) {
    this.#env = env;
    this.store = new Store(ctx.storage, alarm);
    this.#connections = new Connections(ctx);
    this.#lobby = new LobbyLine(env.LOBBIES, this.#connections.watchers());
  }

  /** Makes the table, unless it exists: quick match may ask for the same one many times. */
  create({ id, game: gameId, listed, settings }: TableInfo, now: number): void {
    const game = findGame(gameId);
    if (this.open(id, now) || !game) return;
    this.store.keep({ table: newTable(id, game, listed, settings, now), effects: [] }, now, false);
    log("table_made", { table: id, game: gameId, listed });
  }

  /** Brings the table up to date for a request, and says whether there is one. */
  open(id: string, now: number): boolean {
    const game = findGame(id);
    if (game && !this.store.table) this.store.assume(newTable(id, game, true, defaultSettings(game), now));
    this.tick(now);
    return this.store.table !== null;
  }

  tick(now: number): void {
    this.#wake(now, false);
    this.#run({ type: "tick" }, now);
  }

  /** The `state` for a new watcher. */
  state(now: number): string {
    return stateWriter(this.store.table as Table, { now, watchers: this.#connections.watchers(), from: 0 })(null);
  }

  connect(socket: WebSocket, local: boolean, now: number): void {
    const spare = this.#connections.size >= Number(this.#env.MOST_CONNECTIONS) && this.#connections.expendable();
    if (spare) this.#dismiss(spare, 1013, "This table has too many connections.", now);
    this.#connections.accept(socket, local, now);
    send(socket, this.state(now));
  }

  receive(socket: WebSocket, frame: string | ArrayBuffer, now: number): void {
    const connection = this.#connections.find(socket);
    if (!connection) return;
    this.#connections.spoke(connection, now);
    this.#wake(now, true);
    if (isTooLarge(frame))
      return this.#dismiss(connection, 1009, `A frame may be ${LIMITS.frameBytes} bytes at most.`, now);

    const read = typeof frame === "string" ? readMessage(frame) : BINARY;
    const type = read.ok ? read.value.type : null;
    const flooding = () => this.#dismiss(connection, 1008, "Too many messages in ten seconds.", now);
    if (type !== "move" && !connection.messages.spend(now)) return flooding();
    if (type === "join" && !connection.joins.spend(now)) return flooding();

    this.#settle(now);
    if (!read.ok) return send(socket, JSON.stringify(refusal("bad_message", read.error)));
    const before = this.store.table;
    this.#obey(connection, read.value, now);
    // Only a turn's accepted move changes the table, and that one is free.
    if (type === "move" && this.store.table === before && !connection.messages.spend(now)) flooding();
  }

  disconnect(socket: WebSocket, now: number): void {
    this.#connections.end(socket);
    this.#rollDue = true;
    this.#wake(now, true);
  }

  #obey(connection: Connection, message: ClientMessage, now: number): void {
    const { joined, local } = connection;
    const id = joined?.id ?? null;
    if (message.type === "move")
      return this.#run({ type: "move", id, turn: message.turn, move: message.move }, now, { connection });
    if (message.type !== "join") return this.#run({ type: message.type, id }, now, { connection });
    const { name, key, legal = true } = message;
    const joining = joined ?? { id: personId(key), keyed: key !== undefined, legal };
    this.#run({ type: "join", id: joining.id, name, keyed: joining.keyed, local }, now, { connection, joining });
  }

  /** What every event begins with: finding out who is still there, and whether the table has had its day. */
  #wake(now: number, bySocket: boolean): void {
    const { table } = this.store;
    if (!table) return;
    if (this.#connections.size === 0 && table.people.length === 0 && now >= expiresAt(table)) {
      this.store.erase();
      return log("table_expired", { table: table.id });
    }
    if (this.#fresh && !bySocket && !this.#connections.inherited && wasInterrupted(table, now)) {
      this.#run({ type: "restart" }, now);
      log("table_restarted", { table: table.id, people: table.people.length });
    }
    this.#fresh = false;
    for (const { socket } of this.#connections.silent(now)) {
      this.#connections.end(socket, 1001, "Silent for 90 seconds.");
      this.#rollDue = true;
    }
    if (this.#rollDue) this.#roll(now);
  }

  #dismiss(connection: Connection, code: number, reason: string, now: number): void {
    this.#connections.end(connection.socket, code, reason);
    log("connection_closed", { table: this.store.table?.id, code });
    if (connection.joined) this.#roll(now);
  }

  #roll(now: number): void {
    this.#rollDue = true;
    this.#settle(now);
    this.#run({ type: "roll", connected: this.#connections.people() }, now);
    this.#rollDue = false;
  }

  /** What is overdue may unseat people, so it is settled before an input is made from who the connections are. */
  #settle(now: number): void {
    if (this.store.table && dueAt(this.store.table) <= now) this.#run({ type: "tick" }, now);
  }

  #run(input: Input, now: number, sender?: Sender): void {
    const before = this.store.table;
    if (!before) return;
    const outcome = step(before, input, now, secureRandom, Number(this.#env.MATCHES_BEFORE_REST));
    const post = outcome.effects.length > 0 && preparePost(outcome.effects, this.#connections, now, sender);
    this.store.keep(outcome, now, input.type === "tick");
    if (!post) return;
    post();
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

const BINARY = { ok: false, error: "This frame is binary. Send JSON as text." } as const;

/** A character takes one to three bytes for each unit of its length, so most frames need no counting. */
function isTooLarge(frame: string | ArrayBuffer): boolean {
  if (typeof frame !== "string") return frame.byteLength > LIMITS.frameBytes;
  return (
    frame.length > LIMITS.frameBytes || (frame.length * 3 > LIMITS.frameBytes && utf8Length(frame) > LIMITS.frameBytes)
  );
}

function logMatch(effect: Effect): void {
  if (effect.type !== "record") return;
  const { table, game, number, seats, events, result } = effect.record;
  log("match_ended", { table, game, number, seats: seats.length, events: events.length, reason: result.reason });
}
