import { DurableObject } from "cloudflare:workers";
import { turnIn } from "../engine/protocol/read.ts";
import { closeSocket, errorMessage, send } from "./connections.ts";
import type { Answer, Env } from "./env.ts";
import { type Problem, reportFault, retryAlarm } from "./faults.ts";
import { isLoopback } from "./http/limits.ts";
import { respond } from "./http/responses.ts";

/** What runs a table or a club inside its object. */
export interface Runner {
  /** For the log. */
  readonly logFields: Record<string, string | undefined>;
  /** Brings it up to date for a request, and says whether there is one with this id. */
  open(id: string, now: number): boolean;
  connect(socket: WebSocket, how: { local: boolean; kind?: "preview"; origin?: string }, now: number): void;
  receive(socket: WebSocket, frame: string | ArrayBuffer, now: number): void;
  disconnect(socket: WebSocket, now: number): void;
  tick(now: number): void;
  /** The alarm is spent, even if it came early. `next` is one that was set in its place. */
  onAlarm(next: number | null): void;
}

/** The platform's side of a table or a club: its events and calls, each passed to the runner with its faults contained. */
export abstract class SocketObject<Own extends Runner> extends DurableObject<Env> {
  #alarmOnWaking: number | null = null;
  #cached: Own | undefined;

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    // It can't be read inside the alarm's handler, and must not be set here: that could undo the alarm that woke us.
    void ctx.blockConcurrencyWhile(async () => {
      this.#alarmOnWaking = await ctx.storage.getAlarm();
    });
  }

  protected abstract makeRunner(alarm: number | null): Own;
  protected abstract notFound(id: string): Problem;

  /** Made on first use, since a constructor that throws can tell nobody why. */
  get #runner(): Own {
    this.#cached ??= this.makeRunner(this.#alarmOnWaking);
    return this.#cached;
  }

  /** Only the routes call this, for a WebSocket, with the id as the path. */
  override fetch(request: Request): Response {
    const { pathname, searchParams } = new URL(request.url);
    const [client, server] = Object.values(new WebSocketPair());
    const answer = this.answer(pathname.slice(1), (runner, now) => {
      const kind = searchParams.has("preview") ? "preview" : undefined;
      runner.connect(
        server,
        { local: isLoopback(request), kind, origin: searchParams.get("origin") ?? undefined },
        now,
      );
      return { json: "{}" };
    });
    return "json" in answer ? new Response(null, { status: 101, webSocket: client }) : respond(answer);
  }

  override webSocketMessage(socket: WebSocket, frame: string | ArrayBuffer): void {
    try {
      this.#runner.receive(socket, frame, Date.now());
    } catch (error) {
      send(socket, errorMessage(this.#fault("message", error), turnIn(frame)));
    }
  }

  override webSocketClose(socket: WebSocket): void {
    try {
      this.#runner.disconnect(socket, Date.now());
    } catch (error) {
      closeSocket(socket);
      this.#fault("close", error);
    }
  }

  override webSocketError(socket: WebSocket): void {
    this.webSocketClose(socket);
  }

  override alarm(info?: AlarmInvocationInfo): void {
    try {
      this.#runner.onAlarm(null);
      this.#runner.tick(Date.now());
    } catch (error) {
      const next = retryAlarm(this.ctx.storage, this.#fault("alarm", error), info);
      this.#cached?.onAlarm(next);
    }
  }

  /** Answers a call. Without an id, there need not be anything here yet. */
  protected answer(id: string | null, give: (runner: Own, now: number) => Answer): Answer {
    try {
      const now = Date.now();
      return id === null || this.#runner.open(id, now) ? give(this.#runner, now) : this.notFound(id);
    } catch (error) {
      return this.#fault("call", error);
    }
  }

  #fault(during: string, error: unknown): Problem {
    return reportFault(during, error, this.#cached?.logFields);
  }
}

export const jsonAnswer = (value: unknown): Answer => ({ json: JSON.stringify(value) });
