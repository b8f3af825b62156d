import { setTimeout as sleep } from "node:timers/promises";
import { games } from "../../../engine/games.ts";
import { pick, seeded } from "../../../engine/random.ts";
import { TestClient } from "../../support/client.ts";
import { ProbedServer } from "../../support/probe.ts";
import { report, times, verdict } from "./figures.ts";

const FREE_A_DAY = { rows: 100_000, requests: 100_000 };
const DOLLARS_A_MILLION = { rows: 1, requests: 0.15, workerRequests: 0.3, gigabyteSeconds: 12.5 };
/** An object is billed for 128 MB while it handles an event, which is taken to last this long. */
const EVENT_SECONDS = 0.01;
const PACE_MS = 60;

/** Two players make a listed table, play one match at random, and leave. `slow` ones move after the pace has run out. */
async function playOne(server, game, slow, seed) {
  const table = await server.table(game, { paceMs: PACE_MS, countdownMs: 20 * PACE_MS, graceMs: 15_000 }, true);
  const players = [await TestClient.join(table, "One"), await TestClient.join(table, "Two")];
  await Promise.all(players.map((player) => player.until(({ match }) => match)));
  const before = await server.ask(table, "meter");
  const random = seeded(seed);
  let moves = 0;
  let last;
  while (players[0].turn) {
    const { id } = players[0].turn;
    const mover = players.find((player) => player.onTurn);
    last = await server.ask(table, "meter");
    if (slow) await sleep(PACE_MS * 2);
    await mover.move(pick(mover.turn.legal, random));
    await Promise.all(players.map((player) => player.until(({ match }) => match.turn?.id !== id)));
    moves++;
  }
  for (const player of players) player.send({ type: "leave" });
  await Promise.all(players.map((player) => player.close()));
  return { table, moves, rowsBeforeLastMove: last.rows - before.rows, ...(await server.ask(table, "meter")) };
}

async function billFor(server, game, slow) {
  const lobbyBefore = await server.lobbyMeter();
  const matches = (
    await Promise.all(
      [0, 1, 2, 3].map((n) => times(game === "tiles" ? 10 : 2, (m) => playOne(server, game, slow, n * 100 + m))),
    )
  ).flat();
  const lobby = await server.lobbyMeter();
  const mean = (name) => matches.reduce((sum, match) => sum + match[name], 0) / matches.length;
  const lobbyMean = (name) => (lobby[name] - lobbyBefore[name]) / matches.length;

  const rows = mean("rows") + lobbyMean("rows");
  const requests = mean("calls") + mean("alarms") + mean("messages") / 20 + lobbyMean("requests");
  const events = mean("calls") + mean("alarms") + mean("messages") + lobbyMean("requests");
  const used = { rows, requests, workerRequests: mean("calls"), gigabyteSeconds: events * EVENT_SECONDS * 0.128 };
  const dollars = Object.entries(used).reduce((sum, [name, amount]) => sum + amount * DOLLARS_A_MILLION[name], 0);
  const aDay = Math.floor(Math.min(FREE_A_DAY.rows / rows, FREE_A_DAY.requests / requests));
  const aMove = mean("rowsBeforeLastMove") / (mean("moves") - 1);

  const who = `${game}, moves ${slow ? "after" : "within"} the pace`;
  report(`rows for a move: ${who}`, `${aMove.toFixed(2)} ${verdict(aMove <= 3, "<= 3")}`);
  report(
    `a whole match: ${who}`,
    `${mean("moves").toFixed(0)} moves, ${rows.toFixed(0)} rows, ${requests.toFixed(0)} requests: ${aDay} a day free, $${dollars.toFixed(0)} a million`,
  );
  return matches[0].table;
}

/** Counts, in the running object, what Cloudflare bills for. */
export async function bill() {
  const server = await new ProbedServer().start();
  let table;
  for (const { id } of games) for (const slow of [false, true]) table = await billFor(server, id, slow);

  const watcher = await TestClient.watch(table);
  const before = await server.ask(table, "meter");
  await times(15, () => sleep(1000, watcher.send("ping")));
  const after = await server.ask(table, "meter");
  const stirred = Object.keys(after).reduce((sum, name) => sum + after[name] - before[name], 0);
  const days = ((await server.ask(table, "alarmTime")) - Date.now()) / 86_400_000;
  report(
    "an idle table, with a watcher who pings, for 15 s",
    `${stirred} events and rows; alarm in ${days.toFixed(1)} days ${verdict(stirred === 0 && days > 0.9, "only its expiry")}`,
  );
  await watcher.close();
  await server.dispose();
}
