import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { hint, joinBare, people, playBare, textOf } from "./at-table.ts";
import { button, setHidden, tableAt, useBrowser } from "./visitor.ts";

const server = useServer();
const visit = useBrowser();

const section = (page, name) => page.getByRole("region", { name });

/** On a slow machine the countdown may be over before it is looked for. */
const expectToStart = (page) =>
  page
    .getByText(/^Starting in 0:0\d$/)
    .or(page.getByRole("grid"))
    .waitFor();

async function listedMatch(game, count) {
  const table = await server.table(game, { minPlayers: count }, true);
  const players = [];
  for (let n = 0; n < count; n++) players.push(await joinBare(table, `Player ${n + 1}`));
  await Promise.all(players.map((player) => player.until((state) => state.match)));
  await expect
    .poll(async () => (await server.call("/tables")).body.tables)
    .toContainEqual(expect.objectContaining({ id: table.id, phase: "playing" }));
  return { table, players };
}

test("the home page lists open tables and live matches, and the liveliest plays in a small board", async () => {
  const open = await server.table("tiles", { minPlayers: 3 }, true);
  await joinBare(open, "Ann");
  await listedMatch("tiles", 2);
  const { table, players } = await listedMatch("colours", 4);
  const page = await visit(server.url, { name: "Zoë" });
  await textOf(section(page, "Open tables").getByRole("link")).toBe("Tiles1 playerJoin");
  await textOf(section(page, "Live matches").getByRole("link")).toMatch(
    /^Colours4 players.*Watch\nTiles2 playersWatch$/,
  );

  const live = page.getByRole("link", { name: /^Watch this match of Colours/ });
  await expect.poll(() => live.locator(".board .stone").count()).toBe(4);
  await playBare(players);
  await expect.poll(() => live.locator(".board .stone").count()).toBe(5);
  await live.click();
  expect((await tableAt(page)).id).toBe(table.id);

  await page.goBack();
  await section(page, "Open tables").getByRole("link").click();
  await textOf(people(page)).toBe("Ann\nZoë");
});

test.each([
  ["an idle", (page) => page.clock.fastForward(61_000), (page) => page.mouse.move(9, 9)],
  ["a hidden", (page) => setHidden(page, true), (page) => setHidden(page, false)],
])("%s home page makes no requests and holds no socket, until somebody is back", async (_, goAway, comeBack) => {
  await listedMatch("colours", 5);
  const sockets = [];
  const page = await visit(server.url, {
    async before(opening) {
      await opening.clock.install();
      opening.on("websocket", (socket) => sockets.push(socket));
      await opening.addInitScript(() => {
        const { fetch } = window;
        window.fetches = 0;
        window.fetch = (...request) => {
          window.fetches++;
          return fetch(...request);
        };
      });
    },
  });
  const openSockets = () => sockets.filter((socket) => !socket.isClosed()).length;
  const fetches = () => page.evaluate(() => window.fetches);
  await page.locator(".live").waitFor();
  expect(openSockets()).toBe(1);
  const atFirst = await fetches();
  await page.clock.fastForward(10_000);
  expect(await fetches()).toBeGreaterThan(atFirst);

  await goAway(page);
  await page.getByText("paused").waitFor();
  await expect.poll(openSockets).toBe(0);
  const before = [await fetches(), sockets.length];
  await page.clock.runFor(600_000);
  expect([await fetches(), sockets.length]).toEqual(before);

  await comeBack(page);
  await expect.poll(openSockets).toBe(1);
  expect(await fetches()).toBeGreaterThan(before[0]);
});

test("two visitors who play anyone meet at one table", async () => {
  const pages = [await visit(server.url, { name: "Ann" }), await visit(server.url, { name: "Bob" })];
  await Promise.all(pages.map((page) => button(section(page, "Colours"), "Play anyone").click()));
  for (const page of pages) await textOf(people(page)).toMatch(/^(Ann\nBob|Bob\nAnn)$/);
  await expectToStart(pages[0]);
});

test("somebody who plays anyone and is alone for a few seconds is offered a bot", async () => {
  const page = await visit(server.url, { name: "Ann", before: (opening) => opening.clock.install() });
  await button(section(page, "Tiles"), "Play anyone").click();
  await textOf(people(page)).toBe("Ann");
  await page.clock.runFor(4500);
  await textOf(hint(page)).toBe("Nobody else has come yet. Play a bot meanwhile?");
  await button(page, "Play a bot").click();
  await textOf(people(page)).toBe("Ann\nMedium bot");
  await expectToStart(page);
});
