import { randomInt } from "node:crypto";
import { availableParallelism } from "node:os";
import { type Command, Option } from "commander";
import { LEVELS } from "../../../engine/bots/levels.ts";
import type { Game } from "../../../engine/games/game.ts";
import { findGame, games } from "../../../engine/games/list.ts";
import { parsePlayers } from "../arena/players.ts";
import { ProgressBar } from "../arena/progress-bar.ts";
import { RecordFolder } from "../arena/record-folder.ts";
import { writeReport } from "../arena/report.ts";
import { defaultMatches } from "../arena/schedule.ts";
import { filled, milliseconds, oneOf, wholeNumber } from "./arguments.ts";
import { complain, FAILED, Failure, MISUSED, orFail } from "./failure.ts";
import { exitWhenPrinted, interruption } from "./interruption.ts";

interface Options {
  seats: number;
  matches?: number;
  turnMs: number;
  thinkMs: number;
  playouts?: number;
  seed?: number;
  jobs: number;
  json?: boolean;
  records?: string;
}

const IDS = games.map(({ id }) => id);

const EXAMPLES = `
Examples:
  parlour arena ${IDS[0]} greedy "python3 mybot.py"
  parlour arena ${IDS.at(-1)} search "ada=python3 a.py" "bob=java Bot.java" --seats 3`;

export function addArena(program: Command): void {
  program
    .command("arena")
    .description("rank bots in an offline tournament")
    .argument("<game>", IDS.join(", "), (text) => findGame(oneOf(IDS)(text)))
    .argument("<player...>", `a level (${LEVELS.join(", ")}), a command, or name=command`)
    .option("--seats <n>", "players in each match", wholeNumber(2, Math.max(...games.map((g) => g.maxPlayers))), 2)
    .option("--matches <n>", "how many in all (default: 100, or enough for all to meet)", wholeNumber(1, 1e7))
    .option("--turn-ms <ms>", "the time for each move", milliseconds(1), 1000)
    .option("--think-ms <ms>", "the most that search thinks for a move", milliseconds(1), 100)
    .addOption(
      new Option("--playouts <n>", "search's budget for a move, in the place of time: results then repeat")
        .argParser(wholeNumber(1, 1e9))
        .conflicts("thinkMs"),
    )
    .option("--seed <n>", "the same seed gives the same deals (default: any)", wholeNumber(0, 2 ** 32 - 1))
    .option("--jobs <n>", "matches at once: one for each core", wholeNumber(1, 1024), availableParallelism())
    .option("--json", "print the results as JSON")
    .option("--records <folder>", "save each match's record there", filled)
    .addHelpText("after", EXAMPLES)
    .action(compete);
}

async function compete(game: Game, given: string[], options: Options): Promise<void> {
  const { seats, seed = randomInt(1e6) } = options;
  const players = orFail(parsePlayers(given), MISUSED);
  if (seats < game.minPlayers || seats > game.maxPlayers) {
    throw new Failure(`--seats must be from ${game.minPlayers} to ${game.maxPlayers} for ${game.name}.`, MISUSED);
  }
  if (players.length < seats) {
    throw new Failure(`${seats} seats need at least ${seats} players. One may be named more than once.`, MISUSED);
  }
  const matches = options.matches ?? defaultMatches(players.length, seats);
  const records = options.records === undefined ? null : orFail(RecordFolder.open(options.records, matches));

  const { startTournament } = await import("../arena/tournament.ts");
  const interrupted = interruption();
  const progress = new ProgressBar(matches);
  const { done, standings } = startTournament({
    ...options,
    game,
    players,
    matches,
    seed,
    onStderr: (name, text) => progress.addStderr(name, text),
    onRecord(record) {
      progress.addMatch();
      records?.save(record);
    },
  });
  process.exitCode = await Promise.race([done.then(() => 0), interrupted]).finally(() => progress.stop());
  const report = { game: game.id, seats, matches: progress.played, seed, players: standings() };
  console.log(options.json ? JSON.stringify(report, null, 2) : writeReport(report));
  if (records?.trouble) {
    complain(records.trouble);
    process.exitCode ||= FAILED;
  }
  // Matches that were interrupted are not waited for, and their programs end with this process.
  exitWhenPrinted();
}
