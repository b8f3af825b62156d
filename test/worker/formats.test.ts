import { readFileSync } from "node:fs";
import { beforeEach, describe, expect, test } from "vitest";
import { games } from "../../engine/games.ts";
import { checkRecord } from "../../engine/table/check-record.ts";
import { seated, TestClient } from "../support/client.ts";
import { ProbedServer } from "../support/probe.ts";
import { useServer } from "../support/server.ts";

const server = useServer({}, ProbedServer);
beforeEach(() => server.freeze());

const synced = (clients) => Promise.all(clients.map((client) => client.sync()));

describe("formats", () => {
  const fixtures = JSON.parse(readFileSync(new URL("../fixtures/stored-tables-1.json", import.meta.url), "utf8"));

  test.for(fixtures)(
    "a table of $game stored mid-match in format 1 opens and plays on",
    async ({ id, now, keys, sql, state, held }) => {
      await server.freeze(now);
      const table = { id, socket: `${server.url}/api/tables/${id}/ws` };
      for (const statement of sql) await server.ask(table, "sql", ...statement);
      await server.ask(table, "rebuild");
      const players = [];
      for (const key of keys) players.push(await TestClient.join(table, key.slice(0, 3), { key }));
      const { body } = await server.call(`/tables/${id}`);
      expect(body).toMatchObject({
        ...state,
        match: { ...state.match, turn: { ...state.match.turn, deadline: expect.any(Number) } },
      });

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

  test("a table stored in a later format is refused and left untouched", async () => {
    const { table, players } = await seated(server, "colours", 2);
    await server.ask(table, "sql", "UPDATE current SET format = 2, data = 'something new'");
    await server.ask(table, "rebuild");
    const before = await server.ask(table, "meter");
    const { status, body } = await server.call(`/tables/${table.id}`);
    expect([status, body.error]).toEqual([
      500,
      { code: "internal", message: expect.stringContaining("later version") },
    ]);
    expect((await players[0].move()).message).toContain("later version");
    await expect(TestClient.watch(table)).rejects.toThrow("500");
    expect(await players[1].close()).toBe(1000);
    expect((await server.ask(table, "meter")).rows).toBe(before.rows);
  });
});
