import ReconnectingWebSocket from "partysocket/ws";
import type {
  Accepted,
  ClientMessage,
  ErrorMessage,
  MatchEvent,
  ServerMessage,
  State,
} from "../engine/protocol/schemas.ts";
import { Heartbeat } from "./heartbeat.ts";

/** `connecting` is before the first state; `reconnecting` is after one, while the connection is down or stalled. */
export type ConnectionStatus = "connecting" | "open" | "reconnecting" | "closed";

export type Identity = Omit<Extract<ClientMessage, { type: "join" }>, "type">;

export interface ConnectionOptions<View> {
  /** The table's WebSocket address. */
  socket: string;
  /** The WebSocket class, where there is no global one. */
  WebSocket?: unknown;
  /** Never wakes a table whose alarm is overdue, for a caller that is testing the alarm. */
  patient?: boolean;
  /** Every state has the match's whole log. */
  onState(state: State<View>): void;
  onAccepted?(accepted: Accepted): void;
  onRefusal?(refusal: ErrorMessage): void;
  onStatus?(status: ConnectionStatus): void;
  /** An attempt to connect has failed, or an open socket has ended. Another attempt follows. */
  onDrop?(code: number): void;
}

/** A table that is this far behind its own clock has had its alarm lost or held up. */
const OVERDUE_MS = 2000;
/** Turns count from 1, so a move for this one wakes the table and is refused. */
const NO_TURN = 0;

/**
 * One table, over as many sockets as it takes. After a break it joins again as the same person, and sends again a
 * move that was not answered, if its turn still stands. It runs in Node, in a page and in a Web Worker.
 */
export class Connection<View = unknown> {
  status: ConnectionStatus = "connecting";
  /** The latest state. */
  state: State<View> | null = null;

  readonly #options: ConnectionOptions<View>;
  readonly #socket: ReconnectingWebSocket;
  #identity: Identity | null = null;
  /** What has been asked for and not yet seen in a state. */
  #wish: "join" | "leave" | null = null;
  /** The latest `join` has gone out, so the table may have this person though no state has shown it. */
  #joinSent = false;
  /** A new socket is a watcher until its `join` is answered, and those states would only mislead. */
  #rejoining = false;
  #unanswered: { turn: number; move: string } | null = null;
  #events: MatchEvent[] = [];
  #clockOffset = 0;
  readonly #heartbeat = new Heartbeat(
    () => this.#ping(),
    () => this.#socket.reconnect(),
  );

  constructor(options: ConnectionOptions<View>) {
    this.#options = options;
    this.#socket = new ReconnectingWebSocket(options.socket, undefined, {
      WebSocket: options.WebSocket,
      // Clients that lost a server together should not all return at the same instant.
      minReconnectionDelay: 200 + Math.random() * 200,
      reconnectionDelayGrowFactor: 1.6,
      maxReconnectionDelay: 4000,
      connectionTimeout: 8000,
      maxEnqueuedMessages: 0,
    });
    this.#socket.onopen = () => this.#opened();
    this.#socket.onmessage = ({ data }) => this.#received(data);
    this.#socket.onclose = ({ code }) => this.#dropped(code);
  }

  /** The time on the server's clock. */
  now(): number {
    return Date.now() + this.#clockOffset;
  }

  join(identity: Identity): void {
    this.#identity = identity;
    this.#wish = "join";
    this.#joinSent = this.#send({ type: "join", ...identity });
  }

  move(turn: number, move: string): void {
    this.#unanswered = { turn, move };
    if (this.status === "open") this.#send({ type: "move", turn, move });
  }

  /** Says whether it was sent: it is not kept for later. */
  start(): boolean {
    return this.#send({ type: "start" });
  }

  /** Says whether it was sent: it is not kept for later. */
  resign(): boolean {
    return this.#send({ type: "resign" });
  }

  leave(): void {
    const mayBeThere = this.state?.you || (this.#wish === "join" ? this.#joinSent : this.#wish === "leave");
    this.#wish = mayBeThere ? "leave" : null;
    this.#unanswered = null;
    this.#send({ type: "leave" });
  }

  /** Tests the connection at once, as when a phone wakes. */
  probe(): void {
    if (this.#isOpen()) this.#heartbeat.beat();
    else if (this.status !== "closed") this.#socket.reconnect();
  }

  close(): void {
    this.#setStatus("closed");
    this.#heartbeat.stop();
    // A browser complains of a socket that is closed while it is opening, so that one is closed when it has opened.
    if (this.#options.WebSocket || this.#socket.readyState !== ReconnectingWebSocket.CONNECTING) this.#socket.close();
  }

  #isOpen(): boolean {
    return this.#socket.readyState === ReconnectingWebSocket.OPEN;
  }

  #send(message: ClientMessage): boolean {
    return this.#isOpen() && this.#socket.send(JSON.stringify(message));
  }

  #setStatus(status: ConnectionStatus): void {
    if (status === this.status) return;
    this.status = status;
    this.#options.onStatus?.(status);
  }

  #opened(): void {
    if (this.status === "closed") return this.#socket.close();
    const identity = this.#wish || this.state?.you ? this.#identity : null;
    this.#rejoining = identity !== null;
    if (identity) this.#joinSent = this.#send({ type: "join", ...identity });
    if (identity && this.#wish === "leave") this.#send({ type: "leave" });
    this.#heard();
  }

  #dropped(code: number): void {
    this.#heartbeat.stop();
    if (this.status === "closed") return this.#socket.close();
    if (this.status === "open") this.#setStatus("reconnecting");
    this.#options.onDrop?.(code);
  }

  #received(data: unknown): void {
    this.#heard();
    const message = parse<View>(data);
    if (message?.type === "state") this.#stated(message);
    else if (message?.type === "accepted") {
      if (message.turn === this.#unanswered?.turn) this.#unanswered = null;
      this.#options.onAccepted?.(message);
    } else if (message?.type === "error" && message.turn !== NO_TURN) this.#refused(message);
  }

  #stated(state: State<View>): void {
    this.#clockOffset = state.now - Date.now();
    if (state.match) {
      const { from, events } = state.match.log;
      this.#events = [...this.#events.slice(0, from), ...events];
      state.match.log = { from: 0, events: this.#events };
    }
    this.state = state;
    if (this.#rejoining && !state.you) this.#wish ??= "join";
    else this.#deliver(state);
  }

  #deliver(state: State<View>): void {
    this.#rejoining = false;
    if (this.#wish === (state.you ? "join" : "leave")) this.#wish = null;
    if (this.#unanswered?.turn !== state.match?.turn?.id) this.#unanswered = null;
    if (this.status !== "open" && this.#unanswered) this.#send({ type: "move", ...this.#unanswered });
    this.#setStatus("open");
    this.#heard();
    this.#options.onState(state);
  }

  #refused(refusal: ErrorMessage): void {
    if (refusal.turn === this.#unanswered?.turn) this.#unanswered = null;
    if (refusal.turn === undefined && (this.#rejoining || refusal.code === "table_full")) {
      this.#wish = null;
      if (this.#rejoining && this.state) this.#deliver(this.state);
    }
    // Forgetting the seat now keeps a break before the next state from winning it back.
    if (refusal.code === "idle" && this.state) this.state = { ...this.state, you: null };
    this.#options.onRefusal?.(refusal);
  }

  #heard(): void {
    if (this.status !== "closed") this.#heartbeat.heard(Boolean(this.state?.you));
  }

  /** A ping doesn't wake the table, and nobody else may have a reason to. */
  #ping(): void {
    this.#socket.send("ping");
    if (this.#options.patient || !this.state?.you) return;
    if (this.now() > dueAt(this.state) + OVERDUE_MS) this.#send({ type: "move", turn: NO_TURN, move: "" });
  }
}

function dueAt({ match, startsAt, table }: State): number {
  if (!match?.turn) return startsAt ?? Infinity;
  return match.turn.held ? match.turn.startedAt + table.settings.paceMs : match.turn.deadline;
}

function parse<View>(data: unknown): ServerMessage<View> | null {
  if (typeof data !== "string" || data === "pong") return null;
  try {
    return JSON.parse(data);
  } catch {
    return null;
  }
}
