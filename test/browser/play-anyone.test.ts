import { afterEach, beforeEach, expect, test } from "vitest";
import { TestServer } from "../support/server.ts";
import { headline, people, textOf } from "./at-table.ts";
import { button, tableAt, useBrowser } from "./visitor.ts";

let server;
beforeEach(async () => {
  server = await new TestServer().start();
});
afterEach(() => server.dispose());
const visit = useBrowser();

async function playAnyone(name) {
  const page = await visit(server.url, { name, expected: /^WebSocket connection|^Failed to load/ });
  await button(page.getByRole("region", { name: "Tiles" }), "Play anyone").click();
  return page;
}

const expectTogether = (pages, names) =>
  Promise.all(
    pages.map((page) => expect.poll(async () => (await people(page).allTextContents()).sort()).toEqual(names)),
  );

test("two who play anyone meet at a fresh table that keeps a seat for a minute; when one goes, the other meets whoever waits", async () => {
  const [ann, bob] = [await playAnyone("Ann"), await playAnyone("Bob")];
  await expectTogether([ann, bob], ["Ann", "Bob"]);
  const first = await tableAt(ann);
  expect((await first.read()).table.settings.graceMs).toBe(60_000);
  await ann.getByRole("grid").waitFor();

  const cat = await playAnyone("Cat");
  await cat.getByRole("heading", { name: "Looking for somebody to play Tiles…" }).waitFor();
  await cat.reload();
  await button(bob, "Resign").click();
  await button(bob, "Yes, resign").click();
  await button(bob, "Sit out").click();
  await expectTogether([ann, cat], ["Ann", "Cat"]);
  expect((await tableAt(cat)).id).not.toBe(first.id);
});

test("somebody who plays a bot meanwhile is told when another comes, and can go to them", async () => {
  const ann = await playAnyone("Ann");
  await button(ann, "Play a bot meanwhile").click();
  await textOf(headline(ann)).toBe("Your turn");
  await ann.getByText("Still looking for somebody to play.").waitFor();

  const bob = await visit(server.url, { name: "Bob", expected: /^WebSocket connection|^Failed to load/ });
  await bob.getByRole("link", { name: /Somebody will play anyone/ }).click();
  await ann.getByText("Somebody has come to play.").waitFor();
  await button(ann, "Leave this match and go").click();
  await expectTogether([ann, bob], ["Ann", "Bob"]);
  await expect.poll(() => ann.workers()).toEqual([]);
});
