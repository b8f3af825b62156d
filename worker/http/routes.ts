import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { createMiddleware } from "hono/factory";
import { quote } from "../../engine/checked.ts";
import { findGame, games } from "../../engine/games/list.ts";
import { LIMITS, PROTOCOL } from "../../engine/protocol/limits.ts";
import { readJson } from "../../engine/protocol/read.ts";
import {
  type ListedTable,
  type NewTable,
  QuickRequest,
  type TableInfo,
  TableRequest,
} from "../../engine/protocol/schemas.ts";
import { completeSettings, defaultSettings } from "../../engine/protocol/settings.ts";
import { explain } from "../../engine/refusals.ts";
import { busiestFirst } from "../../engine/table/lobby.ts";
import type { Env } from "../env.ts";
import { couldBeTableId, newTableId } from "../ids.ts";
import { logFault } from "../log.ts";
import { overLimit } from "./limits.ts";
import { openApi } from "./openapi.ts";
import { failure, json, noSuchTable, preflight, respond } from "./responses.ts";

type App = { Bindings: Env; Variables: { id: string } };

export const routes = new Hono<App>({ strict: false }).basePath("/api");

const smallBody = bodyLimit({
  maxSize: LIMITS.frameBytes,
  onError: () => failure("too_large", `The body is over ${LIMITS.frameBytes} bytes.`),
});

/** An id that can't be a table's is refused here, at no cost in objects woken. */
const tableId = createMiddleware<App>(async (c, next) => {
  const id = (c.req.param("id") ?? "").toLowerCase();
  if (!couldBeTableId(id)) return respond(noSuchTable(id));
  c.set("id", id);
  return next();
});

const tableOf = (c: Context<App>) => c.env.TABLES.getByName(c.var.id);

function addresses(c: Context<App>, id: string): { url: string; socket: string } {
  const { origin } = new URL(c.req.url);
  return { url: `${origin}/t/${id}`, socket: `${origin.replace("http", "ws")}/api/tables/${id}/ws` };
}

async function create(c: Context<App>, info: TableInfo, status: number): Promise<Response> {
  const answer = await c.env.TABLES.getByName(info.id).create(info);
  return "json" in answer ? json({ ...info, ...addresses(c, info.id) } satisfies NewTable, status) : respond(answer);
}

const noSuchGame = (id: string) =>
  failure("bad_request", `"game" is ${quote(id)}, but must be one of ${games.map((game) => game.id).join(", ")}.`);

const wholeNumber = (text: string) => (/^\d{1,15}$/.test(text) ? Number(text) : null);

routes.options("*", preflight);

routes.get("/health", () => json({ ok: true, protocol: PROTOCOL }));

routes.get("/openapi.json", (c) => json(openApi(new URL(c.req.url).origin)));

routes.get("/games", () =>
  json({ games: games.map(({ id, name, minPlayers, maxPlayers }) => ({ id, name, minPlayers, maxPlayers })) }),
);

routes.post("/tables", smallBody, async (c) => {
  const body = readJson(TableRequest, await c.req.text());
  if (!body.ok) return failure("bad_request", explain(body.error));
  const game = findGame(body.value.game);
  if (!game) return noSuchGame(body.value.game);
  const settings = completeSettings(game, body.value.settings);
  if (!settings.ok) return failure("bad_request", explain(settings.error));
  return (
    (await overLimit(c.env.TABLES_MADE, c.req.raw, "tables made")) ??
    create(c, { id: newTableId(), game: game.id, listed: body.value.listed ?? false, settings: settings.value }, 201)
  );
});

routes.post("/quick", smallBody, async (c) => {
  const body = readJson(QuickRequest, await c.req.text());
  if (!body.ok) return failure("bad_request", explain(body.error));
  const game = findGame(body.value.game);
  if (!game) return noSuchGame(body.value.game);
  const refused = await overLimit(c.env.TABLES_MADE, c.req.raw, "tables asked for");
  if (refused) return refused;
  const id = await c.env.LOBBIES.getByName(game.id).promiseSeat(game.id);
  return create(c, { id, game: game.id, listed: true, settings: defaultSettings(game) }, 200);
});

routes.get("/tables", async (c) => {
  const wanted = c.req.query("game");
  if (wanted && !findGame(wanted)) return noSuchGame(wanted);
  const lists = games
    .filter(({ id }) => !wanted || id === wanted)
    .map(async ({ id: game }) =>
      (await c.env.LOBBIES.getByName(game).list()).map(
        ({ id, phase, people, watchers }): ListedTable => ({ id, game, phase, people, watchers, ...addresses(c, id) }),
      ),
    );
  return json({ tables: busiestFirst((await Promise.all(lists)).flat()) });
});

routes.get("/tables/:id", tableId, async (c) => respond(await tableOf(c).state(c.var.id)));

routes.get("/tables/:id/ws", tableId, async (c) => {
  if (c.req.header("Upgrade")?.toLowerCase() !== "websocket") {
    return failure("upgrade_required", "This address is a WebSocket: connect to it with a WebSocket client.");
  }
  return (
    (await overLimit(c.env.CONNECTIONS_OPENED, c.req.raw, "connections opened")) ??
    tableOf(c).fetch(`https://table/${c.var.id}`, c.req.raw)
  );
});

routes.get("/tables/:id/matches", tableId, async (c) => {
  const given = c.req.query("before");
  const before = given === undefined ? Number.MAX_SAFE_INTEGER : wholeNumber(given);
  if (before === null) return failure("bad_request", '"before" must be a match\'s number.');
  return respond(await tableOf(c).matches(c.var.id, before));
});

routes.get("/tables/:id/matches/:number", tableId, async (c) => {
  const number = wholeNumber(c.req.param("number"));
  if (number === null) return failure("not_found", `${quote(c.req.param("number"))} is not a match's number.`);
  return respond(await tableOf(c).record(c.var.id, number));
});

routes.notFound((c) =>
  failure("not_found", `There is no route ${c.req.method} ${quote(c.req.path)}. See /api/openapi.json.`),
);

routes.onError((error, c) => {
  logFault("request", error, { method: c.req.method });
  return failure("internal", explain({ code: "internal" }));
});
