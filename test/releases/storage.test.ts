/** What a release stored opens, whole, in every later one. */
import { readFileSync } from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { games } from "../../engine/games/list.ts";
import { checkRecord } from "../../engine/match/check-record.ts";
import { seated, TestClient } from "../support/client.ts";
import { ProbedServer } from "../support/probe.ts";
import { useServer } from "../support/server.ts";

const server = useServer({}, ProbedServer);
beforeEach(() => server.freeze());

const synced = (clients) => Promise.all(clients.map((client) => client.sync()));
const fixture = (name) => JSON.parse(readFileSync(`${import.meta.dirname}/../fixtures/release-1/${name}.json`, "utf8"));

test.for(fixture("stored-tables"))(
  "a table of $game stored mid-match in format 1 opens and plays on",
  async ({ id, now, keys, sql, state, held }) => {
    await server.freeze(now);
    const table = { id, socket: `${server.url}/api/tables/${id}/ws` };
    for (const statement of sql) await server.ask(table, "sql", ...statement);
    await server.ask(table, "rebuild");
    const [, , , , record] = sql.find(([statement]) => statement.startsWith("INSERT INTO records"));
    const players = [];
    for (const key of keys) players.push(await TestClient.join(table, key.slice(0, 3), { key }));
    const { body } = await server.call(`/tables/${id}`);
    expect(body).toMatchObject({
      ...state,
      match: { ...state.match, turn: { ...state.match.turn, deadline: expect.any(Number) } },
    });

    expect((await server.call(`/tables/${id}/matches/1`)).body).toEqual(JSON.parse(record));

    await server.ring(table);
    await synced(players);
    expect(players[0].log[state.match.log.events.length]).toMatchObject({ move: held, auto: false });
    while (!players[0].state.match.result) {
      await server.pass(1000);
      await players.find((player) => player.onTurn).move();
      await synced(players);
    }
    for (const number of [1, 2]) {
      expect(checkRecord((await server.call(`/tables/${id}/matches/${number}`)).body, games).error).toBeUndefined();
    }
  },
);

test.for(fixture("held-moves"))(
  "a table of $game in format 1, with a move $stage, is just as its players last saw it",
  async ({ id, now, alarm, keys, sql, state, views, move }) => {
    await server.freeze(now + 200);
    const table = { id, socket: `${server.url}/api/tables/${id}/ws` };
    for (const statement of sql) await server.ask(table, "sql", ...statement);
    await server.ask(table, "setAlarm", alarm);
    await server.ask(table, "rebuild");
    // The deploy has dropped the sockets, which puts the deadline back.
    const match = { ...state.match, turn: { ...state.match.turn, deadline: server.now + 15_000 } };
    expect((await server.call(`/tables/${id}`)).body.match).toMatchObject(match);

    await server.ask(table, "rebuild");
    const players = [];
    for (const key of keys) players.push(await TestClient.join(table, key.slice(0, 3), { key }));
    expect(players.map((player) => player.state.match)).toMatchObject(
      views.map((view) => ({ turn: match.turn, view })),
    );
    expect(players[0].log).toEqual(match.log.events);
    await server.pass(1000);
    await server.ask(table, "ring");
    await synced(players);
    expect(players[0].log).toMatchObject([{ auto: false }, { move, auto: false }]);
  },
);

test("a lobby in format 1 lists the same tables", async () => {
  const { game, now, sql, tables } = fixture("lobby");
  const lobby = { kind: "LOBBIES", id: game };
  // Its tables are not in the fixture, so asking them would clear it. At the clock's very start it asks nothing.
  await server.freeze(1000);
  await server.ask(lobby, "sql", "DROP TABLE IF EXISTS entries");
  for (const statement of sql) await server.ask(lobby, "sql", ...statement);
  await server.ask(lobby, "rebuild");
  expect((await server.call(`/tables?game=${game}`)).body.tables).toMatchObject(tables);
  await server.freeze(now);
  expect((await server.call(`/tables?game=${game}`)).body.tables).toEqual([]);
});

test("a socket that the release opened plays on, and one from a later version is told to come again", async () => {
  const { table, players } = await seated(server, "colours", 2);
  expect(await server.ask(table, "attachments")).toMatchObject([{ format: 1 }, { format: 1 }]);
  await server.ask(table, "attachments", { format: null, kind: null, shared: null });
  await server.ask(table, "rebuild");
  expect((await players[0].move()).type).toBe("accepted");
  await server.ask(table, "attachments", { format: 999 });
  await server.ask(table, "rebuild");
  expect((await server.call(`/tables/${table.id}`)).body.people).toHaveLength(2);
  expect(await players[1].closed).toBe(1012);
});

test("a table stored in a later format is refused and left untouched", async () => {
  const { table, players } = await seated(server, "colours", 2);
  await server.ask(table, "sql", "UPDATE current SET format = 999, data = 'something new'");
  await server.ask(table, "rebuild");
  const before = await server.ask(table, "meter");
  const { status, body } = await server.call(`/tables/${table.id}`);
  expect([status, body.error]).toEqual([500, { code: "internal", message: expect.stringContaining("later version") }]);
  expect((await players[0].move()).message).toContain("later version");
  await expect(TestClient.watch(table)).rejects.toThrow("500");
  expect(await players[1].close()).toBe(1000);
  expect((await server.ask(table, "meter")).rows).toBe(before.rows);
});
