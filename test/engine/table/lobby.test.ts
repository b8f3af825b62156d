import { expect, test } from "vitest";
import { tiles } from "../../../engine/games/tiles/game.ts";
import {
  applyListing,
  busiestFirst,
  hasExpired,
  isWorthReporting,
  listingOf,
  promiseSeat,
} from "../../../engine/table/lobby.ts";
import { EPOCH, TestTable } from "../../support/test-table.ts";

const entry = (id, changes = {}) => ({
  ...applyListing(undefined, listingOf(new TestTable(tiles).join("a").table, 0)),
  id,
  ...changes,
});
const chosen = (...entries) => promiseSeat(entries, tiles, EPOCH, "fresh").id;

test("a move is not news to the lobby, but a change of phase or head count is", () => {
  const room = new TestTable(tiles, { paceMs: 0 }).join("a", "b");
  const news = (act) => {
    const before = listingOf(room.table, 0);
    act();
    return isWorthReporting(before, listingOf(room.table, 0));
  };
  expect([() => room.wait(8000), () => room.move(), () => room.join("c"), () => room.drop("c")].map(news)).toEqual([
    true,
    false,
    true,
    true,
  ]);
});

test("a match of the slowest turns never drops out of the lobby, and a table that has gone quiet does", () => {
  const room = new TestTable(tiles, { turnMs: 600_000 }).join("a", "b").wait(8000);
  let known = entry("room", listingOf(room.table, 0));
  while (room.table.match.turn) {
    const before = listingOf(room.table, 0);
    expect(hasExpired(known, room.wait(600_000).now)).toBe(false);
    if (isWorthReporting(before, listingOf(room.table, 0))) known = applyListing(known, listingOf(room.table, 0));
  }
  expect(hasExpired(known, room.now + 20 * 60_000)).toBe(true);
});

test("somebody who waits alone stays in the lobby for twelve hours", () => {
  expect([-1, 0].map((ms) => hasExpired(entry("x"), EPOCH + 12 * 3_600_000 + ms))).toEqual([false, true]);
});

test("a listing that was overtaken on its way changes nothing", () => {
  const known = entry("x", { people: 3 });
  expect(applyListing(known, { ...known, people: 2, at: EPOCH - 1 })).toBe(known);
});

test("the list has at most 100 tables, the busiest first, and no empty one", () => {
  const listed = busiestFirst(
    Array.from({ length: 120 }, (_, n) => entry(`t${n}`, { people: n % 119 ? 1 : 0, watchers: n })),
  );
  expect([listed.length, listed[0].id, listed.at(-1).id]).toEqual([100, "t118", "t19"]);
});

test("quick match chooses the fullest table that has a seat in its next match", () => {
  expect(
    chosen(entry("one"), entry("three", { people: 3, present: 3 }), entry("four", { people: 4, present: 4 })),
  ).toBe("three");
});

test.for([{ phase: "playing" }, { usual: false }, { startsAt: EPOCH + 500 }, { promised: Array(3).fill(EPOCH + 1) }])(
  "quick match passes over a table with %j",
  (changes) => {
    expect(chosen(entry("x", changes))).toBe("tiles");
    expect(chosen(entry("tiles", changes))).toBe("fresh");
  },
);

test("a promised seat is free again once its caller has joined or given up", () => {
  expect(chosen(entry("x", { promised: Array(3).fill(EPOCH) }))).toBe("x");
  expect(applyListing(entry("x", { promised: [1, 2, 3] }), entry("x", { people: 3 })).promised).toEqual([3]);
});
