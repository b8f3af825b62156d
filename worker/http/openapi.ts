import { toJsonSchemaDefs } from "@valibot/to-json-schema";
import { games } from "../../engine/games/list.ts";
import { PROTOCOL } from "../../engine/protocol/limits.ts";
import * as protocol from "../../engine/protocol/schemas.ts";

const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const content = (name: string) => ({ "application/json": { schema: ref(name) } });

function schemas(): Record<string, unknown> {
  const { ERROR_CODES: _, ErrorMessage: Refusal, ...named } = protocol;
  // A name's rules can't be said in JSON Schema. Its description says them.
  const options = { target: "draft-2020-12", errorMode: "ignore" } as const;
  const made = toJsonSchemaDefs(
    { ...named, Refusal },
    { ...options, overrideRef: ({ referenceId }) => ref(referenceId).$ref },
  );
  const eachGame = (part: "view" | "setup") => ({
    anyOf: games.map(({ name, schemas }) => ({ title: name, ...toJsonSchemaDefs({ it: schemas[part] }, options).it })),
  });
  return { ...made, View: { ...made.View, ...eachGame("view") }, Setup: { ...made.Setup, ...eachGame("setup") } };
}

const answers = (status: number, description: string, name?: string) => ({
  [status]: { description, ...(name && { content: content(name) }) },
  default: { description: "A failure. Its message names the cause.", content: content("Failure") },
});

const parameter = (where: "path" | "query", name: string, type: string, description: string) => ({
  in: where,
  name,
  required: where === "path",
  description,
  schema: { type },
});

const id = parameter("path", "id", "string", "A table's id, in any letter case.");

const paths = {
  "/api/health": { get: { operationId: "health", responses: answers(200, "The server is up.", "Health") } },
  "/api/openapi.json": { get: { operationId: "contract", responses: answers(200, "This document.") } },
  "/api/games": { get: { operationId: "listGames", responses: answers(200, "The games.", "GameList") } },
  "/api/tables": {
    get: {
      operationId: "listTables",
      parameters: [parameter("query", "game", "string", "Only this game's tables.")],
      responses: answers(200, "Up to 100 listed tables where somebody has joined, the busiest first.", "TableList"),
    },
    post: {
      operationId: "makeTable",
      requestBody: { required: true, content: content("TableRequest") },
      responses: answers(201, "The new table.", "NewTable"),
    },
  },
  "/api/quick": {
    post: {
      operationId: "quickMatch",
      requestBody: { required: true, content: content("QuickRequest") },
      responses: answers(200, "A listed table with a seat for the caller in a match that starts soon.", "NewTable"),
    },
  },
  "/api/tables/{id}": {
    get: {
      operationId: "readTable",
      parameters: [id],
      responses: answers(200, "What a new watcher would get.", "State"),
    },
  },
  "/api/tables/{id}/ws": {
    get: {
      operationId: "connect",
      parameters: [id],
      responses: answers(
        101,
        "The table's WebSocket. Each frame is a ClientMessage or a ServerMessage, or ping or pong.",
      ),
      "x-websocket": { send: ref("ClientMessage"), receive: ref("ServerMessage") },
    },
  },
  "/api/tables/{id}/matches": {
    get: {
      operationId: "listMatches",
      parameters: [id, parameter("query", "before", "integer", "Only matches with a lower number.")],
      responses: answers(200, "Up to 50 finished matches, the newest first.", "MatchList"),
    },
  },
  "/api/tables/{id}/matches/{number}": {
    get: {
      operationId: "readRecord",
      parameters: [id, parameter("path", "number", "integer", "The match's number.")],
      responses: answers(200, "A finished match's record.", "MatchRecord"),
    },
  },
};

export const openApi = (origin: string): object => ({
  openapi: "3.1.0",
  info: {
    title: "Parlour",
    version: String(PROTOCOL),
    description: "Clients must put up with fields, message types, events, reasons and codes that they don't know.",
    license: { name: "MIT", identifier: "MIT" },
  },
  servers: [{ url: origin }],
  paths,
  components: { schemas: schemas() },
});
