import { DurableObject } from "cloudflare:workers";
import { LIMITS } from "../../engine/protocol/limits.ts";
import { type LinkMessage, LinkRequest } from "../../engine/protocol/links.ts";
import { readJson } from "../../engine/protocol/read.ts";
import { explain } from "../../engine/refusals.ts";
import { closeSocket, errorMessage, isTooLarge, send } from "../connections.ts";
import type { Env } from "../env.ts";
import { problemOf } from "../faults.ts";
import { refusedSocket } from "../http/responses.ts";
import { looksExpired } from "./code.ts";

const NOTE_FORMAT = 1;

/** All that is remembered, on each socket, so that it outlasts hibernation. */
interface Note {
  format: number;
  /** Until when the code is good or, once the two have met, until when they may send. */
  until: number;
  met: boolean;
  frames: number;
}

/**
 * Where two devices meet, named by their code. It passes each one's frames to the other, and has no storage and no
 * alarm. When either leaves it is over for both, so a code is good once.
 */
export class LinkObject extends DurableObject<Env> {
  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
  }

  /** Only the routes call this, for a WebSocket, with the code as the path. The first device adds `?offer`. */
  override fetch(request: Request): Response {
    const { pathname, searchParams } = new URL(request.url);
    const code = pathname.slice(1);
    return searchParams.has("offer") ? this.#offer(code, Date.now()) : this.#take(code, Date.now());
  }

  override webSocketMessage(socket: WebSocket, frame: string | ArrayBuffer): void {
    const note = noteOf(socket);
    if (!note) return closeSocket(socket);
    if (Date.now() >= note.until) return this.#end(1000, "The link has expired.");
    if (isTooLarge(frame, LIMITS.linkFrameBytes)) {
      return this.#end(1009, `A frame may be ${LIMITS.linkFrameBytes} bytes at most.`);
    }
    if (note.frames >= LIMITS.linkFrames) return this.#end(1008, `Each device may send ${LIMITS.linkFrames} frames.`);
    socket.serializeAttachment({ ...note, frames: note.frames + 1 } satisfies Note);

    const read = readJson(LinkRequest, frame);
    const other = this.#sockets().find((each) => each !== socket);
    if (!read.ok) send(socket, errorMessage({ code: "bad_message", message: explain(read.error) }));
    else if (other) tell(other, read.value);
    else if (!note.met) send(socket, errorMessage(problemOf({ code: "not_met" })));
  }

  override webSocketClose(socket: WebSocket): void {
    closeSocket(socket);
    this.#end(1000, "The other device has gone.");
  }

  override webSocketError(socket: WebSocket): void {
    this.webSocketClose(socket);
  }

  #offer(code: string, now: number): Response {
    if (this.#sockets().length > 0) return new Response(null, { status: 409 });
    const expiresAt = now + LIMITS.linkMs;
    const [client, server] = Object.values(new WebSocketPair());
    this.ctx.acceptWebSocket(server);
    server.serializeAttachment({ format: NOTE_FORMAT, until: expiresAt, met: false, frames: 0 } satisfies Note);
    tell(server, { type: "code", code, now, expiresAt });
    return new Response(null, { status: 101, webSocket: client });
  }

  #take(code: string, now: number): Response {
    const [first] = this.#sockets();
    const note = first && noteOf(first);
    if (!note) return refusedSocket(problemOf({ code: looksExpired(code, now) ? "expired_code" : "used_code" }));
    if (note.met) return refusedSocket(problemOf({ code: "used_code" }));
    if (now >= note.until) {
      send(first, errorMessage(problemOf({ code: "expired_code" })));
      this.#end(1000, "The link has expired.");
      return refusedSocket(problemOf({ code: "expired_code" }));
    }
    const [client, server] = Object.values(new WebSocketPair());
    this.ctx.acceptWebSocket(server);
    for (const socket of [server, first]) {
      socket.serializeAttachment({ ...note, until: now + LIMITS.linkMs, met: true } satisfies Note);
      tell(socket, { type: "met" });
    }
    return new Response(null, { status: 101, webSocket: client });
  }

  #sockets(): WebSocket[] {
    return this.ctx.getWebSockets().filter((socket) => socket.readyState === WebSocket.OPEN && noteOf(socket));
  }

  #end(code: number, reason: string): void {
    for (const socket of this.ctx.getWebSockets()) closeSocket(socket, code, reason);
  }
}

/** A socket that has been closed has none, and one that a later version opened is treated the same. */
function noteOf(socket: WebSocket): Note | null {
  const note: Note | null = socket.deserializeAttachment();
  return note?.format === NOTE_FORMAT ? note : null;
}

const tell = (socket: WebSocket, message: LinkMessage) => send(socket, JSON.stringify(message));
