/**
 * Times a class of quick entries twice: listed as shell commands, and with `--class`.
 *
 *     npm run bench:class -- [--entries 9] [--game colours] [--languages py,java,js] [--listed-by OTHER/parlour.js]
 */
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { javaBot, javascriptBot, pythonBot, writeFiles } from "../../support/class.ts";

const PARLOUR = join(import.meta.dirname, "../../../dist/client/parlour.js");
const LANGUAGES = {
  py: { source: pythonBot(), runner: "python3" },
  java: { source: javaBot(), runner: "java" },
  js: { source: javascriptBot(), runner: "node" },
};

const defaults = { entries: "9", game: "colours", languages: "py,java,js", "listed-by": PARLOUR };
const { values } = parseArgs({
  options: Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [name, { type: "string", default: value }]),
  ),
});
const languages = values.languages.split(",");
const entries = Array.from({ length: Number(values.entries) }, (_, n) => {
  const language = languages[n % languages.length];
  return { file: `pupil${n}.${language}`, ...LANGUAGES[language] };
});
const matches = entries.length * (entries.length - 1);
const folder = mkdtempSync(join(tmpdir(), "parlour-bench-"));
writeFiles(folder, Object.fromEntries(entries.map(({ file, source }) => [file, source])));

/** Bash's `time` counts the processor time of the programs too. */
function measure(label, parlour, args) {
  const command = [
    process.execPath,
    parlour,
    "arena",
    values.game,
    ...args,
    "--matches",
    matches,
    "--seed",
    1,
    "--json",
    // On a busy machine, a slow start must not cut a match short.
    "--turn-ms",
    60_000,
  ];
  const script = 'TIMEFORMAT="%R %U %S"; time "$@"';
  const { stdout, stderr } = spawnSync("bash", ["-c", script, "bash", ...command], { cwd: folder, encoding: "utf8" });
  const [wall, user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  const report = JSON.parse(stdout);
  const faults = report.players.reduce((sum, player) => sum + player.faults, 0);
  console.log(
    `${label}: ${wall.toFixed(1)} s, ${(user + system).toFixed(1)} s of CPU, ${report.matches} matches, ${faults} faults`,
  );
  return { wall, cpu: user + system };
}

console.log(
  `${entries.length} entries in ${languages.join(", ")}, at ${values.game}, on ${availableParallelism()} cores`,
);
const listed = measure(
  "listed",
  values["listed-by"],
  entries.map(({ file, runner }) => `${runner} ${file}`),
);
const asClass = measure("--class", PARLOUR, ["--class", "."]);
measure("--class again", PARLOUR, ["--class", "."]);
console.log(
  `--class is ${(listed.wall / asClass.wall).toFixed(1)} times as fast, on 1/${(listed.cpu / asClass.cpu).toFixed(1)} of the CPU`,
);
rmSync(folder, { recursive: true });
