/** `npm run bench:playouts`: two-player matches of the clock's random moves, by the engine and by the naive oracle. */
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { playOut } from "../../../engine/bots/playout.ts";
import { findGame } from "../../../engine/games.ts";
import { pick, seeded } from "../../../engine/random.ts";
import { TILE_COUNT } from "../../../engine/tiles/paths.ts";
import { NaiveColours } from "../../support/naive-colours.ts";
import { NaiveTiles } from "../../support/naive-tiles.ts";
import { median, takeTurns, verdict } from "../server/figures.ts";

const GAMES = {
  colours: { Oracle: NaiveColours, goal: 300_000 },
  tiles: { Oracle: NaiveTiles, goal: 3_000_000 },
};
const ROUNDS = 15;
const ROUND_MS = 150;

/** By the process's own time on a core, so that waiting for one is not counted. */
function perSecond({ playout, batch }) {
  const [until, before] = [performance.now() + ROUND_MS, process.cpuUsage()];
  let playouts = 0;
  for (; performance.now() < until; playouts += batch) for (let n = 0; n < batch; n++) playout();
  const { user, system } = process.cpuUsage(before);
  return [(playouts * 1e6) / (user + system)];
}

async function measure(id) {
  const { Oracle, goal } = GAMES[id];
  const game = { ...findGame(id), strategy: undefined };
  const random = seeded(1);
  const setups = Array.from({ length: 256 }, () => game.deal(2, random));
  const starts = setups.map(game.start);
  const position = game.copy(starts[0]);
  const engine = () => playOut(game, game.copy(pick(starts, random), position), random);
  function oracle() {
    const match = new Oracle(pick(setups, random));
    while (match.turn !== null) match.play(match.automatic(random), random(TILE_COUNT));
    return match.result();
  }
  const contenders = [
    { playout: engine, batch: 1000 },
    { playout: oracle, batch: 5 },
  ];
  const [fast, slow] = (await takeTurns(contenders, ROUNDS, perSecond)).map(median);
  const figure = (number) => Number(number.toPrecision(3)).toLocaleString("en-GB");
  console.log(
    `${id.padEnd(8)} ${figure(fast)} a second, ${figure(fast / slow)} times the oracle's ${figure(slow)}`,
    verdict(fast >= goal, figure(goal)),
  );
}

// Each game has a process of its own, as it does in a bot, so that the compiler can specialise for it.
if (process.argv[2]) await measure(process.argv[2]);
else {
  console.log(`${cpus()[0].model}, Node ${process.versions.node}`);
  for (const id of Object.keys(GAMES)) {
    execFileSync(process.execPath, [...process.execArgv, process.argv[1], id], { stdio: "inherit" });
  }
}
