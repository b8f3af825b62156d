import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { javaBot, javascriptBot, pythonBot, writeFiles } from "../../../support/class.ts";
import { runClass, scratchFolder } from "../../../support/cli.ts";
import { isInstalled } from "../../../support/installed.ts";
import { ROOT } from "../../../support/server.ts";

const recipe = /```sh\n(exec bwrap[\s\S]*?)```/.exec(readFileSync(join(ROOT, "docs/teaching.md"), "utf8"))[1];

test.runIf(["bubblewrap", "python", "java"].every(isInstalled))(
  "the manual's sandbox runs each language, and keeps a build and a program from the network and from other entries",
  async () => {
    const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    const cwd = scratchFolder();
    const looking = `const reached = await new Promise((resolve) => {
        const socket = require("node:net").connect(${server.address().port}, "127.0.0.1");
        socket.on("connect", () => resolve(true)).on("error", () => resolve(false));
      });
      const seen = [
        reached && "network",
        fs.existsSync(${JSON.stringify(join(cwd, "class/py.py"))}) && "class",
        fs.readdirSync("..").length > 1 && "copies",
        fs.readFileSync("built", "utf8").trim(),
      ];
      if (seen.some(Boolean)) throw new Error("saw " + seen.join());`;
    writeFiles(cwd, {
      "sandbox.sh": recipe,
      "class/py.py": pythonBot(),
      "class/java.java": javaBot(),
      "class/ts.ts": javascriptBot(),
      "class/nosy/bot.js": javascriptBot(looking),
      "class/nosy/parlour.json": JSON.stringify({ build: `(test -e "${cwd}/class" && echo build; true) > built` }),
    });
    const run = (...flags) => runClass("tiles", "class", ["--seats", 3, "--matches", 3, ...flags], { cwd });
    expect((await run()).rejected).toMatchObject([
      { reason: expect.stringContaining("saw network,class,copies,build") },
    ]);
    const { players, rejected } = await run("--wrap", "sh sandbox.sh");
    expect([rejected, players]).toMatchObject([[], Array(4).fill({ faults: 0 })]);
  },
);
