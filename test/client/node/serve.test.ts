import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { unstable_readConfig } from "wrangler";
import { makeTable, readTable } from "../../../client/api.ts";
import { tryListening } from "../../../client/node/serve/network.ts";
import { miniflareOptions, WORKER } from "../../../client/node/serve/server.ts";
import { expectFailure, parlour, scratchFolder, startParlour } from "../../support/cli.ts";
import { DIST, ROOT } from "../../support/server.ts";

async function serve(args, options = {}) {
  const command = startParlour(["serve", ...args], options);
  const [, url] = await command.printed(/Parlour is at (\S+)\n[\s\S]*Ctrl-C/);
  return { command, url };
}

test("what serve tells Miniflare is what wrangler.toml tells Wrangler", () => {
  const config = unstable_readConfig({ config: join(ROOT, "wrangler.toml") });
  const onSqlite = config.migrations.flatMap((migration) => migration.new_sqlite_classes);
  const byName = (list, rest) => Object.fromEntries(list.map((each) => [each.name, rest(each)]));
  expect(WORKER).toEqual({
    name: config.name,
    compatibilityDate: config.compatibility_date,
    durableObjects: byName(config.durable_objects.bindings, ({ class_name }) => ({
      className: class_name,
      useSQLite: onSqlite.includes(class_name),
    })),
    ratelimits: byName(config.ratelimits, ({ simple }) => ({ simple })),
    bindings: config.vars,
  });
  expect(config.compatibility_flags).toEqual([]);
  expect(miniflareOptions({ dist: DIST }).assets).toMatchObject({
    directory: join(ROOT, config.assets.directory),
    routerConfig: { static_routing: { user_worker: config.assets.run_worker_first } },
    assetConfig: { not_found_handling: config.assets.not_found_handling },
  });
});

test("serve listens on loopback, stops cleanly at a signal, and has its tables when it starts again", async () => {
  const [cwd, home] = [scratchFolder(), scratchFolder()];
  const { port } = await tryListening("127.0.0.1", 0);
  const start = () => serve(["--port", port], { cwd, env: { XDG_DATA_HOME: home } });
  const first = await start();
  expect(first.url).toBe(`http://127.0.0.1:${port}`);
  const table = await makeTable(first.url, { game: "tiles" });
  expect(await (await fetch(table.url)).text()).toMatch(/<!doctype html>/i);
  expect(await first.command.stop("SIGINT")).toMatchObject({ code: 0, stderr: "" });

  const second = await start();
  expect((await readTable(second.url, table.id)).table.game).toBe("tiles");
  expect(await second.command.stop("SIGTERM")).toMatchObject({ code: 0, stderr: "" });
  await expect(readTable(second.url, table.id)).rejects.toMatchObject({ code: "unreachable" });
  expect([readdirSync(cwd), readdirSync(join(home, "parlour"))]).toEqual([[], [`port-${port}`]]);
});

test("a port or a folder that another server has gets one line", async () => {
  const data = scratchFolder();
  const { url } = await serve(["--port", 0, "--data", data]);
  const { port } = new URL(url);
  expectFailure(await parlour(["serve", "--port", port]), 1, `Port ${port} is taken`);
  expectFailure(await parlour(["serve", "--port", 0, "--data", data]), 1, `The server at ${url} is using ${data}`);
});

test("a folder that can't be made gets one line", async () => {
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "");
  expectFailure(await parlour(["serve", "--port", 0, "--data", file]), 1, /Can't keep tables in/);
});
