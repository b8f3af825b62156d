import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { bareMatch, headline, joinBare, pageOf, playBare, playerLine, sitDown, textOf } from "./at-table.ts";
import { button, useBrowser } from "./visitor.ts";

const server = useServer();
const visit = useBrowser();

const BUDGET_BYTES = 50_000;

test.for(["colours", "tiles"])(
  "all that a table of %s loads is within 50 kB gzipped, and from its own origin",
  async (game, { annotate }) => {
    const table = await server.table(game);
    const addresses = new Set();
    const page = await sitDown(visit, table.url, {
      before(opening) {
        opening.on("request", (request) => addresses.add(request.url()));
      },
    });
    await page.getByRole("img", { name: "QR code" }).waitFor();
    await joinBare(table, "Bob");
    await page.getByRole("grid").waitFor();
    await button(page, "How to play").click();
    await page.getByRole("dialog").waitFor();

    let bytes = 0;
    for (const address of addresses) {
      expect(new URL(address).origin).toBe(server.url);
      bytes += gzipSync(await (await fetch(address)).arrayBuffer()).length;
    }
    await annotate(`${bytes} bytes in ${addresses.size} files`);
    expect([...addresses].filter((address) => address.endsWith(".js")).length).toBeGreaterThan(1);
    expect(bytes).toBeLessThanOrEqual(BUDGET_BYTES);
  },
);

test("every page has a strict Content-Security-Policy, and only files with a hash in their names are cached for long", async () => {
  for (const path of ["/", "/t/colours", "/replay"]) {
    const { headers } = await fetch(server.url + path);
    expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self'; style-src 'self';/);
    expect(headers.get("cache-control")).toMatch(/max-age=0/);
  }
  const [script] = /\/assets\/[\w-]+\.js/.exec(await (await fetch(server.url)).text());
  expect((await fetch(server.url + script)).headers.get("cache-control")).toBe("public, max-age=31536000, immutable");

  const page = await visit(server.url, { expected: /Content Security Policy/ });
  const ran = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
    return window.ran === true;
  });
  expect(ran).toBe(false);
});

test("a file that is missing is a 404 that is not cached, and the site's own addresses are not", async () => {
  const { status, headers } = await fetch(`${server.url}/assets/gone-12345678.js`);
  expect([status, headers.get("cache-control") ?? ""]).toEqual([404, expect.not.stringMatching(/max-age=[1-9]/)]);
  for (const path of ["/t/tiles", "/t/tiles/1", "/play/tiles", "/replay"]) {
    expect((await fetch(server.url + path, { redirect: "manual" })).status, path).toBe(200);
  }
});

test("a tab that is older than a deploy reloads by itself when it needs a file that has gone", async () => {
  const page = await visit(server.url, { expected: /Failed to (load|fetch)|Unable to preload/ });
  await page.route(/file-page.*\.js$/, (route) => route.fulfill({ status: 404 }), { times: 1 });
  await page.getByRole("link", { name: "Open a replay" }).click();
  await page.getByRole("heading", { name: "Open a record" }).waitFor();
});

test("a name is only ever text", async () => {
  const name = "<img src=x><b>$&</b>";
  const { table, players } = await bareMatch(server, "colours");
  players[0].send({ type: "join", name });
  const page = await pageOf(visit, table, players[1]);
  await textOf(headline(page)).toBe(`${name} to move`);
  await playBare(players);
  await textOf(page.locator(".moves bdi")).toBe(name);
  await textOf(playerLine(page, "img").locator("bdi")).toBe(name);
  expect(await page.locator("main img, main b").count()).toBe(0);
});
