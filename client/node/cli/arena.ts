import { availableParallelism } from "node:os";
import { type Command, Option } from "commander";
import { LEVELS } from "../../../engine/bots/levels.ts";
import { games } from "../../../engine/games/list.ts";
import { filled, GAME_IDS, gameNamed, milliseconds, seed, wholeNumber } from "./arguments.ts";

const EXAMPLES = `
Examples:
  parlour arena ${GAME_IDS[0]} greedy "python3 mybot.py"
  parlour arena ${GAME_IDS.at(-1)} search "ada=python3 a.py" "bob=java Bot.java" --seats 3
  parlour arena ${GAME_IDS[0]} --class submissions --report feedback`;

export function addArena(program: Command): void {
  program
    .command("arena")
    .description("rank bots in an offline tournament")
    .argument("<game>", GAME_IDS.join(", "), gameNamed)
    .argument("[player...]", `a level (${LEVELS.join(", ")}), a command, a kit's folder, or name=any of those`)
    .option("--seats <n>", "players in each match", wholeNumber(2, Math.max(...games.map((g) => g.maxPlayers))), 2)
    .option("--matches <n>", "how many in all (default: 100, or enough for all to meet)", wholeNumber(1, 1e7))
    .option("--turn-ms <ms>", "the time for each move", milliseconds(1), 1000)
    .option("--think-ms <ms>", "the most that search thinks for a move", milliseconds(1), 100)
    .addOption(
      new Option("--playouts <n>", "search's budget for a move, in the place of time: results then repeat")
        .argParser(wholeNumber(1, 1e9))
        .conflicts("thinkMs"),
    )
    .option("--seed <n>", "the same seed gives the same deals (default: any)", seed)
    .option("--jobs <n>", "matches at once: one for each core", wholeNumber(1, 1024), availableParallelism())
    .option("--json", "print the results as JSON")
    .option("--records <folder>", "save each match's record there", filled)
    .option("--class <folder>", "each file or folder in it is an entry, and plays if it can", filled)
    .option("--report <folder>", "write pages for the teacher and for each player there, and a CSV", filled)
    .option("--level-matches <n>", "for the report: a program's matches against each level", wholeNumber(0, 1000), 6)
    .option("--wrap <command>", "run every build and program inside this command, such as a sandbox", filled)
    .option("--keep <folder>", "keep results there, and play only what is missing (default: in the class's)", filled)
    .option("--fresh", "play every match again, whatever has been kept")
    .addHelpText("after", EXAMPLES)
    .action(async (game, players, options) => (await import("./compete.ts")).compete(game, players, options));
}
