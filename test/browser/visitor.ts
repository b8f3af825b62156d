import { join } from "node:path";
import axe from "axe-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { readTable, socketAddress } from "../../client/api.ts";
import { DESKTOP, launchBrowser } from "../support/browser.ts";
import { DIST } from "../support/workerd.ts";

const PATIENCE_MS = 45_000;

/**
 * One browser for all the tests of a file. It gives `visit(url, options)`, which opens a page as a new visitor, with
 * Playwright's context options and: `name`, to be known by; `before(page)`, to run before the page loads; and
 * `expected`, a pattern for console messages that the test brings about. Any other fails the test. Service workers are
 * blocked unless they are asked for, as each would fetch the whole site.
 *
 * A page goes on fetching parts of the site after it can be used, so a test that cuts it off would catch one on its way
 * now and then. With `hasFiles` they come from the disk, whatever becomes of the server.
 */
export function useBrowser() {
  let browser = null;
  let complaints = [];
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterEach(async () => {
    const heard = [...complaints];
    await Promise.all(browser.contexts().map((context) => context.close()));
    complaints = [];
    expect(heard).toEqual([]);
  });
  afterAll(() => browser.close());

  return async function visit(url, { name, before, expected, hasFiles, ...options } = {}) {
    const context = await browser.newContext({
      ...DESKTOP,
      reducedMotion: "reduce",
      serviceWorkers: "block",
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (fault) => complaints.push(String(fault.error().stack)));
    context.on("console", (message) => {
      const text = message.text();
      if (!expected?.test(text) && !text.startsWith("Service Worker registration blocked")) complaints.push(text);
    });
    // The script also runs in the blank page that a tab starts with, which has no storage.
    const keep = (kept) => {
      if (location.host) localStorage["parlour.name"] ??= kept;
    };
    if (name) await context.addInitScript(keep, JSON.stringify(name));
    const fromDisk = (route) => route.fulfill({ path: join(DIST, "site", new URL(route.request().url()).pathname) });
    // A bot whose worker came that way never joins its table.
    if (hasFiles) await context.route(/\/assets\/(?!bot-worker)/, fromDisk);
    const page = await context.newPage();
    await before?.(page);
    await page.goto(url);
    return page;
  };
}

export const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });

/** axe finds nothing in either theme, and nothing sticks out sideways. */
export async function expectAccessible(page) {
  await page.evaluate(`window.axe || (() => { ${axe.source} })(), null`);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const found = await page.evaluate(async () => {
      const { violations } = await window.axe.run({ preload: false, resultTypes: ["violations"] });
      return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    });
    expect(found, `in the ${colorScheme} theme`).toEqual([]);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
    page.viewportSize().width,
  );
}

/** A headless page is never hidden, so it is told that it is. */
export const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  }, hidden);

/** The server's account of the table that the page is at. */
export async function tableAt(page) {
  await page.waitForURL(/\/t\/\w+$/);
  const { origin, pathname } = new URL(page.url());
  const id = pathname.split("/")[2];
  return { id, url: page.url(), socket: socketAddress(origin, id), read: () => readTable(origin, id) };
}
