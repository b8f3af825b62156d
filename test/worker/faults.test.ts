import { beforeEach, describe, expect, test } from "vitest";
import { seated, TestClient } from "../support/client.ts";
import { ProbedServer } from "../support/probe.ts";
import { useServer } from "../support/server.ts";

const server = useServer({}, ProbedServer);
beforeEach(() => server.freeze());

test("a second outage, before anybody is back from the first, costs nobody a seat; staying away does", async () => {
  const { table, players } = await seated(server, "colours", 2, { graceMs: 15_000 });
  const seatedAfterOutage = async (ms) => {
    const now = server.now + ms;
    await server.stop();
    await server.start();
    await server.freeze(now);
    return (await server.call(`/tables/${table.id}`)).body.people.map(({ id }) => id);
  };
  const ids = players.map(({ id }) => id);
  expect([await seatedAfterOutage(3_600_000), await seatedAfterOutage(3_600_000)]).toEqual([ids, ids]);
  expect(await seatedAfterOutage(15_000)).toEqual([]);
});

describe("a fault while handling an event", () => {
  test("leaves the table as it was, and tells only the sender, with no stack trace", async () => {
    const { players } = await seated(server, "tiles", 2);
    const heard = players[1].messages.length;
    await server.set({ failWrites: true });
    expect(await players[0].move()).toEqual({
      type: "error",
      code: "internal",
      message: "The server failed to do that, and nothing was changed. Try again.",
    });
    await server.set({ failWrites: false });
    await players[1].sync();
    expect(players[1].messages).toHaveLength(heard);
    expect(await players[0].move()).toMatchObject({ type: "accepted", turn: 1 });
    await expect.poll(() => server.logs.find((line) => line.includes("on fire"))).toContain('"event":"fault"');
  });

  test("stores no half of a match's end, and seats nobody by half", async () => {
    const { table, players } = await seated(server, "colours", 2);
    await players[0].move();
    const newcomer = await TestClient.watch(table);
    await server.set({ failWrites: true });
    expect((await players[0].ask({ type: "resign" })).code).toBe("internal");
    expect((await newcomer.ask({ type: "join", name: "New" })).code).toBe("internal");
    await server.set({ failWrites: false });
    expect((await server.call(`/tables/${table.id}/matches`)).body.matches).toEqual([]);
    expect((await server.call(`/tables/${table.id}`)).body).toMatchObject({ phase: "playing", watchers: 1 });
  });

  test("during a close leaves no ghost: the next event notices who has gone", async () => {
    const { table, players } = await seated(server, "colours", 2);
    await server.set({ failWrites: true });
    await players[0].close();
    await server.set({ failWrites: false });
    expect((await server.call(`/tables/${table.id}`)).body.people[0].present).toBe(false);
  });
});
