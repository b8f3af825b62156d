import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PHONE } from "../support/browser.ts";
import { startParlour } from "../support/cli.ts";
import { joinMany, makeClub } from "../support/club.ts";
import { useServer } from "../support/server.ts";
import { notice, resign, textOf } from "./at-table.ts";
import { button, expectAccessible, useBrowser } from "./visitor.ts";

const server = useServer();
const visit = useBrowser();

const PROJECTOR = { viewport: { width: 1280, height: 720 } };
const link = (page, name) => page.getByRole("link", { name, exact: typeof name === "string" });
const namesIn = (page, table) => page.getByRole("table", { name: table }).getByRole("rowheader");
const status = (page) => page.locator(".event-status");

async function joinByPhone(url, name) {
  const page = await visit(url, PHONE);
  await page.getByLabel("Your name").fill(name);
  await button(page, "Join the club").tap();
  await page.locator('.members [aria-current="true"]', { hasText: name }).waitFor();
  return page;
}

/** Plays one move, so that the match counts, and resigns. */
async function concede(page) {
  await page.locator(".legal").first().tap();
  await page.locator(".moves li").first().waitFor();
  await resign(page);
}

test("a whole night: a host, phones and a bot, with a reload, a latecomer and the big screen", {
  timeout: 400_000,
}, async () => {
  const host = await visit(server.url);
  await host.getByLabel("The new club's name").fill("Thursday night");
  await button(host, "Start a club").click();
  const url = await host.getByLabel("Link to this club").inputValue();
  const screen = await visit(`${url}/screen`, PROJECTOR);
  await screen.getByRole("img", { name: "QR code" }).waitFor();
  const ann = await joinByPhone(url, "Ann");
  startParlour(["bot", url, "--level", "random", "--name", "Rex"]);
  await textOf(screen.getByRole("list", { name: "Here" }).locator("li")).toBe("Ann\nRex");
  await expectAccessible(screen);

  await button(host, "New event").click();
  await host.getByLabel("Rounds", { exact: true }).fill("2");
  await host.getByRole("radio", { name: "1 min" }).first().check();
  await host.getByText("More settings").click();
  await host.getByRole("radio", { name: "I start each" }).check();
  await textOf(host.getByRole("dialog").getByRole("status")).toMatch(/^2 players, 2 rounds: about \d+ minutes\.$/);
  await expectAccessible(host);
  await button(host, "Start the event").click();

  await ann.waitForURL(/\/t\//);
  await ann.reload();
  const bob = await joinByPhone(url, "Bob");
  await textOf(bob.locator(".own-part p")).toBe("You will be in the next round.");
  await expectAccessible(bob);
  await link(bob, "Watch Ann against Rex").tap();
  await bob.getByRole("grid").waitFor();
  await screen.getByRole("img", { name: "Match 1 of Colours" }).waitFor();
  await expectAccessible(screen);
  await concede(ann);
  await Promise.all([ann, bob].map((page) => page.waitForURL(url)));
  await textOf(status(ann)).toBe("The host will start round 2.");
  await textOf(namesIn(ann, "Standings")).toBe("Rex\nAnn");

  await button(host, "Start round 2").click();
  await concede(bob);
  await textOf(screen.getByRole("status")).toBe("Rex won.");
  await expectAccessible(screen);
  await textOf(status(bob)).toBe("Rex won.");
  await textOf(host.getByRole("table", { name: "Standings" }).locator("b")).toBe("2\n1\n0");
  await expectAccessible(host);

  await link(ann.getByRole("table", { name: "Members" }), "Rex").tap();
  await ann.getByRole("img", { name: /^Rating from 1500 to 1[5-9]/ }).waitFor();
  await expectAccessible(ann);
  await link(ann, "Won against Ann").tap();
  await ann.getByRole("heading", { name: "Colours, match 1" }).waitFor();

  // Next week, from the home page.
  const again = await ann.context().newPage();
  await ann.close();
  await again.goto(server.url);
  await link(again, "Thursday night").tap();
  await textOf(again.locator('.members [aria-current="true"] a')).toBe("Ann");
});

/** A page that holds the key of a club's host. */
async function hostPageOf(club, options = {}) {
  const { host } = (await club.read()).club;
  const keep = ([key, id]) =>
    Object.assign(localStorage, { "parlour.key": JSON.stringify(key), "parlour.id": JSON.stringify(id) });
  return visit(club.url, { ...options, before: (opening) => opening.addInitScript(keep, [club.key, host]) });
}

test("the host settles a knockout's pairings in its bracket, and downloads the standings and the club", async () => {
  const club = await makeClub(server);
  await joinMany(club, 3);
  await club.start("knockout");
  const page = await hostPageOf(club, PHONE);
  for (const [names, winner] of [
    [/^Settle Member . against Member/, "Member 3"],
    [/^Settle .*Member 1/, "Member 1"],
  ]) {
    await button(page, names).tap();
    await button(page.getByRole("dialog"), winner).tap();
  }
  await textOf(status(page)).toBe("Member 1 won.");
  await textOf(page.getByRole("region", { name: "Bracket" }).locator(".won bdi")).toBe("Member 1\nMember 3\nMember 1");
  await expectAccessible(page);

  const saved = async (control) =>
    readFileSync(await (await Promise.all([page.waitForEvent("download"), control.tap()]))[0].path(), "utf8");
  await page.getByText("Club settings").tap();
  expect(JSON.parse(await saved(button(page, "Download the club"))).members).toHaveLength(3);
  await link(page, "All results, and downloads").tap();
  expect(await saved(link(page, "Standings as CSV"))).toContain("1,Member 1,1,0");
  await expectAccessible(page);
});

test("the big screen has room for four boards and ten places", async () => {
  const club = await makeClub(server);
  const members = await joinMany(club, 12);
  await club.start("swiss");
  await Promise.all(members.map((member) => member.sitDown()));
  const screen = await visit(`${club.url}/screen`, PROJECTOR);
  await screen.getByRole("img", { name: "Match 1 of Tiles" }).nth(3).waitFor();
  const bottoms = await screen
    .locator(".standings tbody tr, .screen-scores li")
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().bottom));
  expect(Math.max(...bottoms)).toBeLessThanOrEqual(PROJECTOR.viewport.height);
  expect(bottoms).toHaveLength(10 + 8);
});

test("the host moves a member to a new phone, removes another, and deletes the club", async () => {
  const club = await makeClub(server);
  const old = await joinByPhone(club.url, "Ann");
  await joinMany(club, 1);
  const page = await hostPageOf(club, { expected: /WebSocket|Failed to load/ });
  await link(page, "Ann").click();
  await button(page, "Link for a new phone").click();
  const recovery = await page.getByRole("textbox", { name: "Link for a new phone" }).inputValue();
  const fresh = await visit(recovery, PHONE);
  await textOf(fresh.locator('.members [aria-current="true"] a')).toBe("Ann");
  expect([fresh.url(), await fresh.getByLabel("Your name").inputValue()]).toEqual([club.url, "Ann"]);
  await textOf(notice(old)).toMatch(/moved to another device/);
  await fresh.goto(recovery);
  await textOf(notice(fresh)).toMatch(/^That link has been used/);
  await Promise.all([old.close(), fresh.close()]);
  await page.reload();
  await page.getByText(/Moved to a new device/).waitFor();

  await link(page, "Back to the club").click();
  await link(page, "Member 1").click();
  await button(page, "Remove").click();
  await button(page, "Yes, remove").click();
  await link(page, "Back to the club").click();
  await textOf(namesIn(page, "Members").locator("a")).toBe("Ann");
  await page.getByText("Club settings").click();
  await button(page, "Delete the club").click();
  await button(page, "Yes, delete the club").click();
  await page.waitForURL(`${server.url}/`);
  expect((await club.read()).error.code).toBe("not_found");
});
