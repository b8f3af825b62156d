import { beforeEach, describe, expect, test } from "vitest";
import { pick, seeded } from "../../engine/random.ts";
import { seated, TestClient } from "../support/client.ts";
import { ProbedServer } from "../support/probe.ts";
import { useServer } from "../support/server.ts";

const server = useServer({}, ProbedServer);
beforeEach(() => server.freeze());

const PACED = { paceMs: 1000, turnMs: 10_000, graceMs: 15_000, countdownMs: 8000 };
const DAY = 86_400_000;
const synced = (clients) => Promise.all(clients.map((client) => client.sync()));
const status = async (table) => (await server.call(`/tables/${table.id}`)).status;

async function paced(game, count = 2) {
  const { table, players } = await seated(server, game, count, { ...PACED, countdownMs: 0 });
  return { table, players, onTurn: () => players.find((player) => player.onTurn) };
}

describe("memory is only a cache", () => {
  /** Early and slow moves, the clock's, alarms on time and late, a drop and a return, into the next match. */
  async function script(game, rebuild) {
    await server.freeze(1_800_000_000_000);
    const table = await server.table(game, { ...PACED, minPlayers: 3 });
    await server.set({ seed: 7, rebuild });
    const join = (name) => TestClient.join(table, name, { key: name.repeat(16) });
    const clients = [await TestClient.watch(table), await join("A"), await join("B"), await join("C")];
    const [watcher] = clients;
    const random = seeded(3);
    for (let n = 0; n < 300 && watcher.state.match?.number !== 2; n++) {
      const mover = clients.find((client) => client.turn?.legal);
      if (mover && random(4) > 0) await mover.move(pick(mover.turn.legal, random));
      else if (mover && random(3) > 0) await server.wait(table, PACED.paceMs);
      else await server.ring(table, random(3) * 40);
      if (n === 5) {
        await clients[2].close();
        await watcher.until(({ people }) => people.some(({ present }) => !present));
        clients[2] = await join("B");
      }
      if (n % 7 === 0) await server.call(`/tables/${table.id}`);
      await server.pass(250);
      await synced(clients);
    }
    expect(watcher.state.match.number).toBe(2);
    return clients.map(({ frames }) => frames.map((frame) => frame.replaceAll(table.id, "ID")));
  }

  test.for(["colours", "tiles"])(
    "a match of %s gives the same messages when the object is rebuilt before every event",
    async (game) => {
      expect(await script(game, true)).toEqual(await script(game, false));
    },
  );
});

describe("alarms", () => {
  test("one that is late costs one move, and one that is doubled or early costs none", async () => {
    const { table, players } = await paced("colours");
    await server.ask(table, "ring");
    await server.ring(table, 60_000);
    await server.ask(table, "ring");
    await synced(players);
    expect(players[0].log).toMatchObject([{ auto: true, at: server.now }]);
    expect(await server.ask(table, "alarmTime")).toBe(server.now + PACED.turnMs);
  });

  test.for([false, true])("one that is lost is made good by the next event (fresh object: %s)", async (fresh) => {
    const { table, players } = await paced("colours");
    const { move } = await players[0].move();
    await server.ask(table, "loseAlarm");
    await server.pass(5000);
    if (fresh) await server.ask(table, "rebuild");
    expect((await TestClient.watch(table)).log).toMatchObject([{ move, at: server.now }]);
    expect(await server.ask(table, "alarmTime")).toBe(server.now + PACED.turnMs);
  });

  test("a move that was shown is the same move, with the same draw, if memory and the alarm are both lost", async () => {
    const { table, players } = await paced("tiles");
    await players[0].move();
    await server.ring(table);
    await synced(players);
    const { view, turn } = players[0].state.match;
    await server.ask(table, "loseAlarm");
    await server.ask(table, "rebuild");
    const again = await TestClient.join(table, "Again", { key: players[0].key });
    expect(again.state.match).toMatchObject({ view, turn: { id: turn.id, seat: 1 } });
  });
});

describe("rows written, alarms included", () => {
  test.for([
    ["a bot's, within the pace,", 4, 0],
    ["a person's, just after the pace,", 1.2, 1001],
    ["a person's, at a third of the clock,", 1.5, 3333],
  ])("%s move costs at most %d on average", async ([, most, thinkMs]) => {
    const { table, players, onTurn } = await paced("colours");
    const before = await server.ask(table, "meter");
    for (let n = 0; n < 30; n++) {
      await server.wait(table, thinkMs);
      await onTurn().move();
      if (thinkMs === 0) await server.wait(table, PACED.paceMs);
      await synced(players);
    }
    expect(players[0].log.filter(({ auto }) => auto === false)).toHaveLength(30);
    expect(((await server.ask(table, "meter")).rows - before.rows) / 30).toBeLessThanOrEqual(most);
  });

  test("a whole match of Colours between people, at a listed table made for it, costs at most 100", async () => {
    const lobbyBefore = await server.bill("LOBBIES");
    const table = await server.table("colours", PACED, true);
    const players = [await TestClient.join(table, "A"), await TestClient.join(table, "B")];
    await server.wait(table, PACED.countdownMs);
    await synced(players);
    while (players[0].turn) {
      await server.wait(table, 3333);
      await players.find((player) => player.onTurn).move();
      await synced(players);
    }
    for (const player of players) player.send({ type: "leave" });
    await synced(players);
    const lobbyRows = (await server.bill("LOBBIES")).rows - lobbyBefore.rows;
    expect(players[0].log.length).toBeGreaterThan(55);
    expect((await server.ask(table, "meter")).rows + lobbyRows).toBeLessThanOrEqual(100);
  });

  test("watching, reading and being refused cost none", async () => {
    const { table, players } = await paced("colours");
    const before = await server.ask(table, "meter");
    await (await TestClient.watch(table)).close();
    await Promise.all([players[1].move("a1"), status(table)]);
    expect((await server.ask(table, "meter")).rows).toBe(before.rows);
  });

  test("an unknown id, and a look at a permanent table, store nothing", async () => {
    for (const table of [{ id: "abcdefghjk" }, { id: "tiles" }]) {
      await status(table);
      const names = await server.ask(
        table,
        "sql",
        "SELECT name FROM sqlite_master WHERE name IN ('current', 'records')",
      );
      expect([names, await server.ask(table, "alarmTime")]).toEqual([[], null]);
    }
  });
});

describe("expiry", () => {
  async function playedOnce() {
    const { table, players } = await paced("colours");
    await players[0].move();
    await server.ring(table);
    for (const player of players) player.send({ type: "leave" });
    await synced(players);
    await Promise.all(players.map((player) => player.close()));
    return table;
  }

  test.for([
    ["that never finished a match", 1, () => server.table("tiles")],
    ["with a record", 90, playedOnce],
  ])("a table %s has no alarm but the one for its end, after %i days", async ([, days, make]) => {
    const table = await make();
    await server.pass(1);
    if (days === 1) expect(await server.ask(table, "alarmTime")).toBe(server.now - 1 + DAY);
    else expect(await server.ask(table, "alarmTime")).toBeGreaterThan(server.now + 89 * DAY);
    await server.pass(days * DAY - 2);
    expect(await status(table)).toBe(200);
    await server.ring(table);
    expect(
      await server.ask(table, "sql", "SELECT name FROM sqlite_master WHERE name IN ('current', 'records')"),
    ).toEqual([]);
    expect([await status(table), (await server.call(`/tables/${table.id}/matches/1`)).status]).toEqual([404, 404]);
    expect(await server.ask(table, "alarmTime")).toBeNull();
  });

  test("a table stays while somebody is connected", async () => {
    const table = await server.table("tiles");
    const watcher = await TestClient.watch(table);
    await server.ring(table);
    expect(await status(table)).toBe(200);
    await watcher.close();
    await server.ring(table);
    expect(await status(table)).toBe(404);
  });

  test("somebody who has sat there all day can still reload", async () => {
    const table = await server.table("tiles");
    const ada = await TestClient.join(table, "Ada");
    await server.ring(table);
    await ada.close();
    expect((await TestClient.join(table, "Ada", { key: ada.key })).state.people).toHaveLength(1);
  });

  test("a permanent table at rest has no alarm, and stays", async () => {
    const table = { id: "colours", socket: `${server.url}/api/tables/colours/ws` };
    const ada = await TestClient.join(table, "Ada");
    await ada.close();
    await server.ring(table);
    expect(await server.ask(table, "alarmTime")).toBeNull();
    await server.pass(1000 * DAY);
    expect(await status(table)).toBe(200);
  });
});
