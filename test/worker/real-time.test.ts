/** Real alarms and real hibernation. These wait for real seconds, so they run side by side. */
import { describe, test } from "vitest";
import { seated, TestClient } from "../support/client.ts";
import { ProbedServer } from "../support/probe.ts";
import { useServer } from "../support/server.ts";

const server = useServer({}, ProbedServer);

/** Long enough for workerd to put an object away. */
const QUIET_MS = 16_000;
const wakes = async (table) => (await server.ask(table, "meter")).wakes;

describe.concurrent("in real time", () => {
  test("by default a move is held for a second, and the clock moves after ten", async ({ expect }) => {
    const { body: table } = await server.call("/tables", { game: "colours" });
    const players = [await TestClient.join(table, "A"), await TestClient.join(table, "B")];
    players[0].send({ type: "start" });
    const first = (await players[0].until(({ match }) => match)).match.turn;
    await players[0].move();
    const second = (await players[1].until(({ match }) => match?.turn.id === 2)).match.turn;
    await players[1].until(({ match }) => match.turn.id === 3);
    const [own, clocks] = players[1].log;
    expect([own.auto, clocks.auto, second.deadline - second.startedAt]).toEqual([false, true, 10_000]);
    expect(own.at).toBeGreaterThanOrEqual(first.startedAt + 1000);
    expect(clocks.at).toBeGreaterThanOrEqual(second.deadline);
  });

  test("the object hibernates during a turn, pings don't wake it, and the clock still moves", async ({ expect }) => {
    const { table, players } = await seated(server, "tiles", 2, { turnMs: QUIET_MS });
    const pinging = setInterval(() => players[1].send("ping"), 1000);
    await players[1].until(() => players[1].onTurn).finally(() => clearInterval(pinging));
    expect([await wakes(table), players[1].log[0].auto]).toEqual([2, true]);
    expect((await players[1].move()).type).toBe("accepted");
  });

  test("the object hibernates during a countdown, and the match still starts", async ({ expect }) => {
    const { table, players } = await seated(server, "colours", 2, { countdownMs: QUIET_MS });
    expect([await wakes(table), players[0].onTurn]).toEqual([2, true]);
  });

  test("the object hibernates during a grace period, which still ends", async ({ expect }) => {
    const { table, players } = await seated(server, "colours", 2, { graceMs: QUIET_MS });
    await players[0].close();
    expect([(await players[1].result()).match.result.winner, await wakes(table)]).toEqual([1, 2]);
  });

  test("a close that wakes the object is a departure, and not a restart", async ({ expect }) => {
    const table = await server.table("colours");
    const guest = await TestClient.join(table, "Guest", { key: null });
    await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
    guest.send({ type: "join", name: "Last words" });
    expect(await guest.close()).toBe(1000);
    await expect.poll(async () => (await server.call(`/tables/${table.id}`)).body.people).toEqual([]);
    expect(await wakes(table)).toBe(2);
  });
});
