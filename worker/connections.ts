import { LIMITS } from "../engine/protocol/limits.ts";

/** Who a connection joined as. */
export interface Joined {
  id: string;
  keyed: boolean;
  legal: boolean;
}

/** What outlasts hibernation, in the socket's attachment. A connection that has ended has none. */
interface Attachment {
  openedAt: number;
  local: boolean;
  joined: Joined | null;
  /** When it last sent something other than `ping`. Kept only for a connection that has pinged. */
  spokeAt: number;
}

export interface Connection extends Attachment {
  socket: WebSocket;
  messages: RateWindow;
  joins: RateWindow;
}

/** A table's open sockets, the oldest first. */
export class Connections {
  readonly #ctx: DurableObjectState;
  readonly #open = new Map<WebSocket, Connection>();
  /** Nobody can have been silent for too long before this. */
  #sweepAt = 0;
  /** There were sockets, if only closing ones, when the object woke: so the runtime has not restarted. */
  readonly inherited: boolean;

  constructor(ctx: DurableObjectState) {
    this.#ctx = ctx;
    const sockets = ctx.getWebSockets();
    this.inherited = sockets.length > 0;
    const kept = sockets.flatMap((socket) => {
      const attachment: Attachment | null = socket.deserializeAttachment();
      return attachment && socket.readyState === WebSocket.OPEN ? [connectionOf(socket, attachment)] : [];
    });
    for (const connection of kept.sort((a, b) => a.openedAt - b.openedAt))
      this.#open.set(connection.socket, connection);
  }

  get size(): number {
    return this.#open.size;
  }

  all(): Iterable<Connection> {
    return this.#open.values();
  }

  /**
   * A socket whose close is already on its way is not listed as open when the object wakes, yet its last messages
   * are still to be heard.
   */
  find(socket: WebSocket): Connection | undefined {
    let connection = this.#open.get(socket);
    if (!connection) {
      const attachment: Attachment | null = socket.deserializeAttachment();
      if (!attachment) return undefined;
      connection = connectionOf(socket, attachment);
      this.#open.set(socket, connection);
    }
    return connection;
  }

  watchers(): number {
    return [...this.all()].filter(({ joined }) => !joined).length;
  }

  people(): Set<string> {
    return new Set([...this.all()].flatMap(({ joined }) => joined?.id ?? []));
  }

  accept(socket: WebSocket, local: boolean, now: number): Connection {
    this.#ctx.acceptWebSocket(socket);
    const connection = connectionOf(socket, { openedAt: now, local, joined: null, spokeAt: 0 });
    this.#open.set(socket, connection);
    saveAttachment(connection);
    return connection;
  }

  bind(connection: Connection, joined: Joined | null): void {
    connection.joined = joined;
    saveAttachment(connection);
  }

  noteMessage(connection: Connection, now: number): void {
    if (!this.#ctx.getWebSocketAutoResponseTimestamp(connection.socket)) return;
    connection.spokeAt = now;
    saveAttachment(connection);
  }

  end(socket: WebSocket, code?: number, reason?: string): void {
    this.#open.delete(socket);
    closeSocket(socket, code, reason);
  }

  /** Those that have pinged, and then said nothing for too long. */
  silent(now: number): Connection[] {
    if (now < this.#sweepAt) return [];
    this.#sweepAt = now + LIMITS.silenceMs;
    return [...this.#open.values()].filter(({ socket, spokeAt }) => {
      const pingedAt = this.#ctx.getWebSocketAutoResponseTimestamp(socket)?.getTime();
      if (pingedAt === undefined) return false;
      const until = Math.max(pingedAt, spokeAt) + LIMITS.silenceMs;
      if (until > now) this.#sweepAt = Math.min(this.#sweepAt, until);
      return until <= now;
    });
  }

  /** Who makes way for a new connection: the oldest watcher, or else the oldest of the person who has most. */
  toEvict(): Connection | undefined {
    const byPerson = new Map<string, Connection[]>();
    let most: Connection[] = [];
    for (const connection of this.#open.values()) {
      if (!connection.joined) return connection;
      const theirs = byPerson.get(connection.joined.id) ?? [];
      byPerson.set(connection.joined.id, theirs);
      if (theirs.push(connection) > most.length) most = theirs;
    }
    return most.length > 1 ? most[0] : undefined;
  }
}

const connectionOf = (socket: WebSocket, attachment: Attachment): Connection => ({
  ...attachment,
  socket,
  messages: new RateWindow(LIMITS.messagesInWindow),
  joins: new RateWindow(LIMITS.joinsInWindow),
});

function saveAttachment({ socket, openedAt, local, joined, spokeAt }: Connection): void {
  attempt(() => socket.serializeAttachment({ openedAt, local, joined, spokeAt } satisfies Attachment));
}

/** A socket that has closed has its own event to follow, and the rest of a broadcast must go on. */
export const send = (socket: WebSocket, text: string): void => attempt(() => socket.send(text));

/**
 * The peer may never answer, so the connection is over from now. A peer's own close is answered with 1000, since
 * some of the codes that arrive may not be sent.
 */
export function closeSocket(socket: WebSocket, code = 1000, reason?: string): void {
  attempt(() => socket.serializeAttachment(null));
  attempt(() => socket.close(code, reason));
}

function attempt(act: () => void): void {
  try {
    act();
  } catch {
    // The socket has closed already, which leaves nothing to do.
  }
}

/**
 * Counts events in a sliding window. It lives in memory alone: an object is put away only after a quiet spell as
 * long as the window.
 */
class RateWindow {
  readonly #most: number;
  readonly #times: number[] = [];

  constructor(most: number) {
    this.#most = most;
  }

  /** Counts one more, and says whether that is within the limit. */
  count(now: number): boolean {
    while (this.#times.length > 0 && this.#times[0] <= now - LIMITS.windowMs) this.#times.shift();
    return this.#times.push(now) <= this.#most;
  }
}
