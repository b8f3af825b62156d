import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { games } from "../../../engine/games/list.ts";
import { writeFiles } from "../../support/class.ts";
import { expectFailure, parlour, scratchFolder } from "../../support/cli.ts";
import { TestClient } from "../../support/client.ts";
import { isInstalled } from "../../support/installed.ts";
import { useServer } from "../../support/server.ts";

const server = useServer();

async function init(language) {
  const folder = join(scratchFolder(), "my bot (1)");
  expect((await parlour(["init", language, folder])).code).toBe(0);
  return folder;
}

describe.for(["python", "java", "typescript"])("the %s kit", (language) => {
  test.runIf(isInstalled(language)).for(games)("has the rules of $name, over 3,000 positions", async ({ id, name }) => {
    expect(await parlour(["verify", id, "--exec", await init(language), "--positions", 3000])).toEqual({
      code: 0,
      stdout: `All 3000 positions agree with the rules of ${name}.\n`,
      stderr: "",
    });
  });
});

test("the kits play as they are written, without a fault in either game", async () => {
  const languages = ["python", "java", "typescript"].filter(isInstalled);
  const kits = await Promise.all(languages.map(async (language) => `${language}=${await init(language)}`));
  const flags = ["--seats", kits.length + 1, "--matches", 3, "--turn-ms", 60_000, "--json"];
  for (const { id } of games) {
    const { players } = JSON.parse((await parlour(["arena", id, ...kits, "random", ...flags])).stdout);
    expect(players).toMatchObject(Array(kits.length + 1).fill({ matches: 3, faults: 0 }));
  }
});

test("a kit plays at a table from its own folder, under that name, and what it prints is no move", async () => {
  const cwd = await init("typescript");
  const source = readFileSync(join(cwd, "bot.ts"), "utf8");
  writeFileSync(join(cwd, "bot.ts"), source.replace("  const moves", '  console.log("hmm");\n  const moves'));
  const table = await server.table("tiles");
  const person = await TestClient.join(table, "Person");
  person.autoplay();
  const { code, stdout, stderr } = await parlour(["bot", table.url, "--exec", ".", "--matches", 1], { cwd });
  expect([code, stdout, stderr]).toEqual([
    0,
    expect.stringContaining("as my bot (1)."),
    expect.stringMatching(/^(hmm\n)+$/),
  ]);
  expect(person.log.filter(({ auto }) => auto)).toEqual([]);
});

test("a kit's folder alone plays a level", async () => {
  const { stdout } = await parlour(["arena", "tiles", await init("typescript"), "--matches", 2, "--json"]);
  expect(
    JSON.parse(stdout)
      .players.map(({ name }) => name)
      .sort(),
  ).toEqual(["greedy", "my bot (1)"]);
});

test("init overwrites nothing", async () => {
  const folder = writeFiles(scratchFolder(), { "bot.py": "mine" });
  expectFailure(await parlour(["init", "python", folder]), 1, /bot\.py is there already/);
  expect(readFileSync(join(folder, "bot.py"), "utf8")).toBe("mine");
  expectFailure(await parlour(["init", "cobol", folder]), 2, /one of python, java, typescript/);
});

test("a folder that does not build gets its compiler's words, and one line", async () => {
  const folder = writeFiles(scratchFolder(), { "bot.ts": "const a: = 1;" });
  const { code, stderr } = await parlour(["arena", "tiles", folder, "random"]);
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/bot\.ts:1:9[\s\S]*\nparlour: Can't run .* Its build failed\.\n$/),
  ]);
});
