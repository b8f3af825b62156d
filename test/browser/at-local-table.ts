import { headline, moveLines, playToEnd, TURNS, textOf } from "./at-table.ts";
import { button } from "./visitor.ts";

export const card = (page, game) => page.getByRole("region", { name: game, exact: true });
export const helpText = (page) => page.getByRole("region", { name: "Help" }).getByRole("status");

/** From the home page. `choices` are by their labels. */
export async function playBot(page, game, choices = {}) {
  for (const [label, value] of Object.entries(choices))
    await card(page, game).getByRole("combobox", { name: label }).selectOption({ label: value });
  await button(card(page, game), "Play a bot").click();
  await page.getByRole("grid").waitFor();
}

/** Makes a move through the controls, and waits for the bots' answers. */
export async function takeTurn(page, game) {
  const before = await moveLines(page).count();
  await TURNS[game.toLowerCase()](page, (control) => control.click());
  await moveLines(page)
    .nth(before + 1)
    .waitFor();
  await textOf(headline(page)).toMatch(/^Your turn$| won$/);
}

/** The page's timers run at once, so that a whole match doesn't wait out the bots' pace. */
export const withoutPauses = (page) =>
  page.context().addInitScript(() => {
    const wait = window.setTimeout;
    window.setTimeout = (act, ms, ...rest) => wait(act, ms > 100 && ms <= 500 ? 0 : ms, ...rest);
  });

export const playWholeMatch = (page, game) =>
  playToEnd(page, () => TURNS[game.toLowerCase()](page, (control) => control.click()));

/** The match that the page is at, as the browser has saved it. */
export const savedMatch = (page) =>
  page.evaluate(() => JSON.parse(localStorage[`parlour.progress.match.${location.pathname.split("/")[2]}.1`]));
