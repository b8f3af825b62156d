import { DurableObject } from "cloudflare:workers";
import type { TableInfo } from "../engine/protocol.ts";
import { refusal } from "../engine/table/effects.ts";
import { hangUp, send } from "./connections.ts";
import type { Env } from "./env.ts";
import { Host } from "./host.ts";
import { logFault } from "./log.ts";
import { type Answer, INTERNAL, noSuchTable, respond } from "./responses.ts";
import { LaterFormat } from "./rows.ts";
import { isLoopback } from "./visitor.ts";

/** The platform's side of a table: its events and calls, each passed to the host with its faults contained. */
export class TableObject extends DurableObject<Env> {
  #alarmOnWaking: number | null = null;
  #cached: Host | undefined;

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
    // It can't be read inside the alarm's handler, and must not be set here: that could undo the alarm that woke us.
    void ctx.blockConcurrencyWhile(async () => {
      this.#alarmOnWaking = await ctx.storage.getAlarm();
    });
  }

  /** Made on first use, since a constructor that throws can tell nobody why. */
  get #host(): Host {
    this.#cached ??= new Host(this.ctx, this.env, this.#alarmOnWaking);
    return this.#cached;
  }

  create(info: TableInfo): Answer {
    try {
      this.#host.create(info, Date.now());
      return { json: "{}" };
    } catch (error) {
      return this.#fault("create", error);
    }
  }

  state(id: string): Answer {
    return this.#answer(id, (host, now) => ({ json: host.state(now) }));
  }

  matches(id: string, before: number): Answer {
    return this.#answer(id, ({ store }) => ({ json: `{"matches":[${store.rows.summaries(before).join(",")}]}` }));
  }

  record(id: string, number: number): Answer {
    return this.#answer(id, ({ store }) => {
      const json = store.rows.record(number);
      if (json !== undefined) return { json };
      return {
        code: "not_found",
        message: `Match ${number} has no record: it has not finished, had no moves, or is too old.`,
      };
    });
  }

  /** Only the routes call this, for a WebSocket, with the table's id as the path. */
  override fetch(request: Request): Response {
    const [client, server] = Object.values(new WebSocketPair());
    const answer = this.#answer(new URL(request.url).pathname.slice(1), (host, now) => {
      host.connect(server, isLoopback(request), now);
      return { json: "{}" };
    });
    return "json" in answer ? new Response(null, { status: 101, webSocket: client }) : respond(answer);
  }

  override webSocketMessage(socket: WebSocket, frame: string | ArrayBuffer): void {
    try {
      this.#host.receive(socket, frame, Date.now());
    } catch (error) {
      send(socket, JSON.stringify(refusal("internal", this.#fault("message", error).message)));
    }
  }

  override webSocketClose(socket: WebSocket): void {
    try {
      this.#host.disconnect(socket, Date.now());
    } catch (error) {
      hangUp(socket);
      this.#fault("close", error);
    }
  }

  override webSocketError(socket: WebSocket): void {
    this.webSocketClose(socket);
  }

  /** A fault is thrown on, so that the platform tries again. */
  override alarm(): void {
    try {
      this.#host.store.rang();
      this.#host.tick(Date.now());
    } catch (error) {
      throw new Error(this.#fault("alarm", error).message);
    }
  }

  #answer(id: string, give: (host: Host, now: number) => Answer): Answer {
    try {
      const now = Date.now();
      return this.#host.open(id, now) ? give(this.#host, now) : noSuchTable(id);
    } catch (error) {
      return this.#fault("call", error);
    }
  }

  #fault(during: string, error: unknown): { code: "internal"; message: string } {
    logFault(during, error, { table: this.#cached?.store.table?.id });
    return { code: "internal", message: error instanceof LaterFormat ? error.message : INTERNAL };
  }
}
