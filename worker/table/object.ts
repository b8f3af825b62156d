import { DurableObject } from "cloudflare:workers";
import type { TableInfo } from "../../engine/protocol/schemas.ts";
import { explain } from "../../engine/refusals.ts";
import { closeSocket, send } from "../connections.ts";
import type { Answer, Env, TableCalls } from "../env.ts";
import { isLoopback } from "../http/limits.ts";
import { noSuchTable, respond } from "../http/responses.ts";
import { logFault } from "../log.ts";
import { errorMessage } from "./messages.ts";
import { TableRunner } from "./runner.ts";
import { LaterFormat } from "./storage.ts";

/** The platform's side of a table: its events and calls, each passed to the runner with its faults contained. */
export class TableObject extends DurableObject<Env> implements TableCalls {
  #alarmOnWaking: number | null = null;
  #cached: TableRunner | undefined;

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
    // It can't be read inside the alarm's handler, and must not be set here: that could undo the alarm that woke us.
    void ctx.blockConcurrencyWhile(async () => {
      this.#alarmOnWaking = await ctx.storage.getAlarm();
    });
  }

  /** Made on first use, since a constructor that throws can tell nobody why. */
  get #runner(): TableRunner {
    this.#cached ??= new TableRunner(this.ctx, this.env, this.#alarmOnWaking);
    return this.#cached;
  }

  create(info: TableInfo): Answer {
    try {
      this.#runner.create(info, Date.now());
      return { json: "{}" };
    } catch (error) {
      return this.#fault("create", error);
    }
  }

  state(id: string): Answer {
    return this.#answer(id, (runner, now) => ({ json: runner.state(now) }));
  }

  matches(id: string, before: number): Answer {
    return this.#answer(id, ({ storage }) => ({ json: `{"matches":[${storage.summaries(before).join(",")}]}` }));
  }

  record(id: string, number: number): Answer {
    return this.#answer(id, ({ storage }) => {
      const json = storage.record(number);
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
    const answer = this.#answer(new URL(request.url).pathname.slice(1), (runner, now) => {
      runner.connect(server, isLoopback(request), now);
      return { json: "{}" };
    });
    return "json" in answer ? new Response(null, { status: 101, webSocket: client }) : respond(answer);
  }

  override webSocketMessage(socket: WebSocket, frame: string | ArrayBuffer): void {
    try {
      this.#runner.receive(socket, frame, Date.now());
    } catch (error) {
      send(socket, errorMessage("internal", this.#fault("message", error).message));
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

  /** A fault is thrown on, so that the platform tries again. */
  override alarm(): void {
    try {
      this.#runner.storage.onAlarm();
      this.#runner.tick(Date.now());
    } catch (error) {
      throw new Error(this.#fault("alarm", error).message);
    }
  }

  #answer(id: string, give: (runner: TableRunner, now: number) => Answer): Answer {
    try {
      const now = Date.now();
      return this.#runner.open(id, now) ? give(this.#runner, now) : noSuchTable(id);
    } catch (error) {
      return this.#fault("call", error);
    }
  }

  #fault(during: string, error: unknown): { code: "internal"; message: string } {
    logFault(during, error, { table: this.#cached?.storage.table?.id });
    return { code: "internal", message: error instanceof LaterFormat ? error.message : explain({ code: "internal" }) };
  }
}
