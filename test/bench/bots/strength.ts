/** `npm run bench:bots [-- PAIRING... --matches N --think-ms N --seed N]`: how `search` scores, on one core. */
import { cpus } from "node:os";
import { Argument, program } from "commander";
import { wilson } from "../../../client/node/arena/tally.ts";
import { wholeNumber } from "../../../client/node/cli/arguments.ts";
import { chooseMove } from "../../../engine/bots/levels.ts";
import { findGame } from "../../../engine/games/list.ts";
import { seeded } from "../../../engine/random.ts";
import { playMatch, winnerOf } from "../../support/bot-match.ts";
import { alphaBetaMove } from "./alpha-beta.ts";

/** At a full table only wins count. Between two, nobody's winning is half a point. */
const PAIRINGS = {
  "colours-random": { game: "colours", rival: "random", seats: 2, matches: 200 },
  "colours-greedy": { game: "colours", rival: "greedy", seats: 2, matches: 200 },
  "colours-alpha-beta": { game: "colours", rival: "alpha-beta", seats: 2, matches: 200 },
  "colours-full": { game: "colours", rival: "greedy", seats: 5, matches: 200 },
  "tiles-random": { game: "tiles", rival: "random", seats: 2, matches: 400 },
  "tiles-greedy": { game: "tiles", rival: "greedy", seats: 2, matches: 200 },
  "tiles-full": { game: "tiles", rival: "greedy", seats: 4, matches: 200 },
};

program
  .addArgument(new Argument("[pairings...]").choices(Object.keys(PAIRINGS)))
  .option("--matches <n>", "for each pairing", wholeNumber(5, 1e6))
  .option("--think-ms <n>", "for each move", wholeNumber(1, 60_000), 100)
  .option("--seed <n>", "of the first deal", wholeNumber(0, 1e9), 1_000_000)
  .parse();
const options = program.opts();

function player(game, name, random) {
  if (name === "alpha-beta") return (observation) => alphaBetaMove(observation, random);
  return (observation) => {
    const deadline = performance.now() + options.thinkMs;
    return chooseMove(game, observation, name, random, { timeIsUp: () => performance.now() >= deadline });
  };
}

/** Each deal is new, and `search` takes each seat in turn. */
function scoreOf({ game: id, rival, seats }, match) {
  const game = findGame(id);
  const seat = match % seats;
  const random = seeded(-1 - options.seed - match);
  const players = Array.from({ length: seats }, (_, each) => player(game, each === seat ? "search" : rival, random));
  const winner = winnerOf(game, playMatch(game, players, seeded(options.seed + match)));
  return seats === 2 && winner === null ? 0.5 : Number(winner === seat);
}

const mean = (scores) => scores.reduce((sum, score) => sum + score) / scores.length;
const percent = (share) => `${(100 * share).toFixed(1)}%`;

console.log(`${cpus()[0].model}, Node ${process.versions.node}, ${options.thinkMs} ms a move`);
for (const name of program.args.length > 0 ? program.args : Object.keys(PAIRINGS)) {
  const pairing = PAIRINGS[name];
  const [started, cpuBefore] = [performance.now(), process.cpuUsage()];
  const scores = Array.from({ length: options.matches ?? pairing.matches }, (_, match) => scoreOf(pairing, match));
  const ofCore = process.cpuUsage(cpuBefore).user / 1000 / (performance.now() - started);
  const bySeat = Array.from({ length: pairing.seats }, (_, seat) =>
    mean(scores.filter((_, match) => match % pairing.seats === seat)),
  );
  const [low, high] = wilson(mean(scores), scores.length);
  console.log(
    `${name.padEnd(19)} ${percent(mean(scores))} (95%: ${percent(low)} to ${percent(high)}) in ${scores.length};`,
    `by seat ${bySeat.map(percent).join(" ")}; had ${percent(ofCore)} of a core`,
  );
}
