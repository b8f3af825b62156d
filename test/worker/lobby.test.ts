import { afterEach, beforeEach, expect, test } from "vitest";
import { seated, TestClient } from "../support/client.ts";
import { ProbedServer } from "../support/probe.ts";

let server;
beforeEach(async () => {
  server = await new ProbedServer().start();
  await server.freeze();
});
afterEach(() => server.dispose());

const listed = async (query = "") => (await server.call(`/tables${query}`)).body.tables;
const quick = async (game) => (await server.call("/quick", { game })).body;

async function listedMatch(game) {
  const table = await server.table(game, {}, true);
  const players = [await TestClient.join(table, "A"), await TestClient.join(table, "B")];
  await players[0].until(({ match }) => match);
  return { table, players };
}

test("the list has the listed tables where somebody has joined, the busiest first, and can be kept to one game", async () => {
  await server.table("colours", {}, true);
  await seated(server, "colours", 3);
  const waiting = await server.table("colours", {}, true);
  const alone = await TestClient.join(waiting, "Alone");
  const { table, players } = await listedMatch("tiles");
  await TestClient.watch(table);
  await players.find((player) => player.onTurn).move();

  const entry = ({ id, game, url, socket }, phase, people, watchers) => ({
    id,
    game,
    phase,
    people,
    watchers,
    url,
    socket,
  });
  await expect.poll(listed).toEqual([entry(table, "playing", 2, 1), entry(waiting, "waiting", 1, 0)]);
  expect(await listed("?game=colours")).toMatchObject([{ id: waiting.id }]);
  alone.send({ type: "leave" });
  await expect.poll(() => listed("?game=colours")).toEqual([]);
});

test("the lobby hears nothing of moves, and drops a table that has gone quiet", async () => {
  const { players } = await listedMatch("colours");
  await expect.poll(listed).toMatchObject([{ phase: "playing" }]);
  const before = await server.lobbyMeter();
  for (let n = 0; n < 10; n++) {
    await players[n % 2].until(() => players[n % 2].turn.id === n + 1);
    await players[n % 2].move();
  }
  expect(await server.lobbyMeter()).toEqual(before);
  await server.pass(20 * 60_000);
  expect(await listed()).toEqual([]);
});

test.for(["failing", "hanging"])("a table plays on while the lobby is %s", async (lobby) => {
  await server.set({ lobby });
  const { players } = await listedMatch("tiles");
  for (const player of players) player.autoplay(1, 1);
  expect((await players[0].result()).match.result).not.toBeNull();
  expect((await server.lobbyMeter()).requests).toBeGreaterThan(0);
});

test("what a failing lobby missed is told again with the next move", async () => {
  await server.set({ lobby: "failing" });
  const { players } = await listedMatch("colours");
  await expect.poll(() => server.logs.filter((line) => line.includes('"during":"lobby"'))).toHaveLength(2);
  await server.set({ lobby: "up" });
  await players[0].move();
  await expect.poll(listed).toMatchObject([{ phase: "playing", people: 2 }]);
});

test("two quick-match callers at once get the same listed table, with the default settings", async () => {
  await listedMatch("tiles");
  const [one, other] = await Promise.all([quick("tiles"), quick("tiles")]);
  expect(one).toEqual(other);
  expect(one).toMatchObject({
    game: "tiles",
    listed: true,
    settings: { countdownMs: 8000, turnMs: 10_000, paceMs: 1000 },
  });
});

test.for([
  ["colours", 10],
  ["tiles", 13],
])("fifty quick-match callers for %s, who then join, all get a match, at %i tables", async ([game, needed]) => {
  const callers = await Promise.all(
    Array.from({ length: 50 }, async (_, n) => TestClient.join(await quick(game), `Caller ${n}`)),
  );
  const ids = new Set(callers.map(({ state }) => state.table.id));
  for (const id of ids) await server.ring({ id });
  const states = await Promise.all(callers.map((caller) => caller.until(({ match }) => match)));
  expect(states.filter(({ you }) => you.seat === null)).toEqual([]);
  expect(ids.size).toBeOneOf([needed, needed + 1]);
});
