import { games } from "../../../engine/games/list.ts";
import { pick, seeded } from "../../../engine/random.ts";
import { TestClient } from "../../support/client.ts";
import { ProbedServer } from "../../support/probe.ts";
import { report, times } from "./figures.ts";

export const FREE_A_DAY = { rows: 100_000, requests: 100_000 };
const DOLLARS_A_MILLION = { rows: 1, requests: 0.15, workerRequests: 0.3, gigabyteSeconds: 12.5 };
/** An object is billed for 128 MB while it handles an event, which is taken to last this long. */
const EVENT_SECONDS = 0.01;
const SETTINGS = { paceMs: 1000, turnMs: 10_000, countdownMs: 8000, graceMs: 15_000 };
/** How long each kind of player takes over a move. */
const THINK_MS = { bots: 0, people: Math.floor(SETTINGS.turnMs / 3) };

/** Two players make a listed table, play one match at random on a made-up clock, and leave. */
async function playOne(server, game, thinkMs, seed) {
  const table = await server.table(game, SETTINGS, true);
  const players = [await TestClient.join(table, "One"), await TestClient.join(table, "Two")];
  const wait = (ms) => server.wait(table, ms).then(() => Promise.all(players.map((player) => player.sync())));
  const random = seeded(seed);
  const rowsAtTurn = [];
  await wait(SETTINGS.countdownMs);
  while (players[0].turn) {
    rowsAtTurn.push((await server.ask(table, "meter")).rows);
    await server.wait(table, thinkMs);
    const mover = players.find((player) => player.onTurn);
    await mover.move(pick(mover.turn.legal, random));
    await wait(Math.max(0, SETTINGS.paceMs - thinkMs));
  }
  for (const player of players) player.send({ type: "leave" });
  await Promise.all(players.map((player) => player.close()));
  const moves = rowsAtTurn.length;
  const rowsBeforeLastMove = rowsAtTurn.at(-1) - rowsAtTurn[0];
  // Two joins and two leaves: the meter's own count includes this function's questions.
  return { ...(await server.ask(table, "meter")), moves, messages: moves + 4, rowsBeforeLastMove };
}

async function billFor(server, game, who) {
  const lobbyBefore = await server.bill("LOBBIES");
  const matches = await times(game === "tiles" ? 30 : 5, (seed) => playOne(server, game, THINK_MS[who], seed));
  const lobby = await server.bill("LOBBIES");
  const mean = (name) => matches.reduce((sum, match) => sum + match[name], 0) / matches.length;
  const lobbyMean = (name) => (lobby[name] - lobbyBefore[name]) / matches.length;

  const rows = mean("rows") + lobbyMean("rows");
  const requests = mean("calls") + mean("alarms") + mean("messages") / 20 + lobbyMean("requests");
  const events = mean("calls") + mean("alarms") + mean("messages") + lobbyMean("requests");
  const used = { rows, requests, workerRequests: mean("calls"), gigabyteSeconds: events * EVENT_SECONDS * 0.128 };
  const dollars = Object.entries(used).reduce((sum, [name, amount]) => sum + amount * DOLLARS_A_MILLION[name], 0);
  const aDay = Math.floor(Math.min(FREE_A_DAY.rows / rows, FREE_A_DAY.requests / requests));

  report(`rows for a move: ${game}, ${who}`, (mean("rowsBeforeLastMove") / (mean("moves") - 1)).toFixed(2));
  report(
    `a whole match: ${game}, ${who}`,
    `${mean("moves").toFixed(0)} moves, ${rows.toFixed(0)} rows, ${requests.toFixed(0)} requests: ${aDay} a day free, $${dollars.toFixed(0)} a million`,
  );
}

/** Counts, in the running object, what Cloudflare bills for. */
export async function bill() {
  const server = await new ProbedServer().start();
  await server.freeze();
  for (const { id } of games) for (const who of Object.keys(THINK_MS)) await billFor(server, id, who);
  await server.dispose();
}
