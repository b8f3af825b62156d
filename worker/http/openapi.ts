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

const person = parameter("path", "person", "string", "A person's id.");
const game = parameter("path", "game", "string", "A game's id.");
const body = (name: string) => ({ requestBody: { required: true, content: content(name) } });

/** An operation that needs a key. */
const keyed = (operationId: string, parameters: object[], responses: object, more = {}) => ({
  operationId,
  security: [{ key: [] }],
  parameters,
  responses,
  ...more,
});

const socket = (operationId: string, parameters: object[], description: string, send: string, receive: string) => ({
  get: {
    operationId,
    parameters,
    responses: answers(101, `${description} Each frame is a ${send} or a ${receive}, or ping or pong.`),
    "x-websocket": { send: ref(send), receive: ref(receive) },
  },
});

const paths = {
  "/api/health": { get: { operationId: "health", responses: answers(200, "The server is up.", "Health") } },
  "/api/openapi.json": { get: { operationId: "contract", responses: answers(200, "This document.") } },
  "/api/games": { get: { operationId: "listGames", responses: answers(200, "The games.", "GameList") } },
  "/api/tables": {
    get: {
      operationId: "listTables",
      parameters: [parameter("query", "game", "string", "Only this game's tables.")],
      responses: answers(200, "Up to 100 listed tables where somebody is, the busiest first.", "TableList"),
    },
    post: {
      operationId: "makeTable",
      description: "With a key, that key's person is the table's host.",
      security: [{}, { key: [] }],
      ...body("TableRequest"),
      responses: answers(201, "The new table.", "NewTable"),
    },
  },
  "/api/quick": {
    post: {
      operationId: "quickMatch",
      ...body("QuickRequest"),
      responses: answers(200, "A listed table with a seat for the caller in a match that starts soon.", "NewTable"),
    },
  },
  "/api/tables/{id}": {
    get: {
      operationId: "readTable",
      parameters: [id],
      responses: answers(200, "What a new watcher would get.", "State"),
    },
    patch: keyed(
      "lockTable",
      [id],
      answers(200, "For the host. The table as it now is.", "TableInfo"),
      body("TableChange"),
    ),
    delete: keyed("takeTableDown", [id], answers(204, "For the operator. The table and its records are gone.")),
  },
  "/api/tables/{id}/ws": socket(
    "connect",
    [id, parameter("query", "preview", "string", "With any value, the connection is not counted as a watcher.")],
    "The table's WebSocket.",
    "ClientMessage",
    "ServerMessage",
  ),
  "/api/tables/{id}/start": { post: keyed("startMatch", [id], answers(204, "For the host. A match has begun.")) },
  "/api/tables/{id}/people/{person}": {
    delete: keyed("removePerson", [id, person], answers(204, "For the host. They have left, and may not join again.")),
  },
  "/api/tables/{id}/removed": {
    get: keyed("listRemoved", [id], answers(200, "For the host. Those who have been removed.", "RemovedList")),
  },
  "/api/tables/{id}/removed/{person}": {
    delete: keyed("readmitPerson", [id, person], answers(204, "For the host. They are no longer kept out.")),
  },
  "/api/lobbies/{game}/ws": socket(
    "watchLobby",
    [game],
    "A game's listed tables, as they change.",
    "LobbyRequest",
    "LobbyMessage",
  ),
  "/api/lobbies/{game}/queue": socket(
    "joinQueue",
    [game],
    "The same, and it may wait for a match.",
    "LobbyRequest",
    "LobbyMessage",
  ),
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
  components: { schemas: schemas(), securitySchemes: { key: { type: "http", scheme: "bearer" } } },
});
