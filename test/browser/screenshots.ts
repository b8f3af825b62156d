/** Writes the manual's pictures of the site to docs/images/. The deals are the server's, so no two runs are alike. */
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import sharp from "sharp";
import { levelMove } from "../../client/bot/level.ts";
import { DESKTOP, launchBrowser, PHONE } from "../support/browser.ts";
import { TestClient } from "../support/client.ts";
import { makeClub, TestMember } from "../support/club.ts";
import { ROOT, TestServer } from "../support/workerd.ts";

const NAMES = ["Merry Otter", "Sly Heron", "Brave Wren", "Quiet Fox"];
const TALL_PHONE = { ...PHONE, viewport: { width: 360, height: 700 } };

const server = await new TestServer().start();
const browser = await launchBrowser();

/** A match that the search bot has played for everybody, for so many moves or to its end. */
async function match(game, seats, moves, listed = false) {
  const table = await server.table(game, { minPlayers: seats, turnMs: 30_000 }, listed);
  const players = [];
  for (const name of NAMES.slice(0, seats)) {
    const key = randomBytes(16).toString("hex");
    players.push(Object.assign(await TestClient.join(table, name, { key }), { name }));
  }
  await Promise.all(players.map((player) => player.until((state) => state.match)));
  const mover = () => players.find((player) => player.onTurn);
  for (let made = 0; made < moves && mover(); made++) {
    const { state, turn } = mover();
    await mover().move(levelMove(state, "search", made, { playouts: 400 }));
    await Promise.all(players.map((player) => player.until((next) => next.match.turn?.id !== turn.id)));
    if (players[0].states.some((each) => each.match?.result)) break;
  }
  return { table, mover: mover() };
}

/** The page of the player on turn, in a match that everybody is still in. */
async function midMatch(game, seats, moves, device) {
  const { table, mover } = await match(game, seats, moves);
  if (mover?.state.match.number !== 1 || mover.state.match.seats.some(({ out }) => out))
    return midMatch(game, seats, moves, device);
  const page = await open(table.url, device, {
    localStorage: { name: mover.name, key: mover.key },
    sessionStorage: { [`table.${table.id}`]: { role: "play" } },
  });
  await page.getByRole("grid").waitFor();
  for (let tried = 0; tried < 16 && game === "tiles"; tried++) {
    await page
      .locator(".option")
      .nth(tried >> 2)
      .click();
    if ((await page.locator(".commit.danger").count()) === 0) break;
  }
  return page;
}

async function open(url, device, storage = { localStorage: { name: NAMES[0] } }) {
  const page = await browser.newPage({ ...device, reducedMotion: "reduce" });
  await page.addInitScript((shelves) => {
    for (const [shelf, kept] of Object.entries(location.host ? shelves : {})) {
      for (const [name, value] of Object.entries(kept)) window[shelf][`parlour.${name}`] = JSON.stringify(value);
    }
  }, storage);
  await page.goto(url);
  return page;
}

async function home(device) {
  const page = await open(server.url, device);
  await page.locator(".live").waitFor();
  return page;
}

/** An analysed match, at one of its costliest moves. */
async function replay(game) {
  const { table } = await match(game, 2, Infinity);
  const page = await open(`${table.url}/1`, DESKTOP);
  await page.getByRole("button", { name: "Analyse this match" }).click();
  await page.getByText(/costly move|No move cost much/).waitFor({ timeout: 300_000 });
  const mistakes = page.getByRole("list", { name: "Costliest moves" }).getByRole("button");
  if ((await mistakes.count()) === 0) return replay(game);
  await mistakes.last().click();
  return page;
}

/** A club that has played one event, and is in the middle of a round of its second. */
async function clubNight() {
  const club = await makeClub(server);
  const members = [];
  for (const name of [...NAMES, "Cosy Badger", "Lucky Hare", "Nimble Newt", "Witty Owl"])
    members.push(await TestMember.join(club, name, { key: randomBytes(16).toString("hex") }));
  const play = async (event, round, moves) => {
    await Promise.all(
      members.map((each) => each.sees((state) => state.event?.number === event && state.event.round === round)),
    );
    const players = await Promise.all(members.map((member) => member.sitDown()));
    const seatAt = async (player, n) => {
      const stop = player.autoplay(100 * round + n);
      await player.until(({ match }) => match?.result || player.log.length >= moves);
      stop();
    };
    await Promise.all(players.map(seatAt));
  };
  await club.start("round-robin", { game: "colours" });
  for (let round = 1; round < members.length; round++) await play(1, round, Infinity);
  await members[0].sees(({ event }) => event.phase === "over");
  const joining = await open(club.url, TALL_PHONE, { localStorage: { name: "Rosy Lark" } });
  await joining.getByRole("button", { name: "Join the club" }).waitFor();
  await club.start("swiss", {
    game: "colours",
    rounds: 4,
    pauseMs: undefined,
    settings: { turnMs: 30_000, paceMs: 0, countdownMs: 0 },
  });
  await play(2, 1, Infinity);
  await members[0].sees(({ event }) => event.phase === "between");
  const { name, key, id } = members[0];
  const kept = { localStorage: { name, key, "clubs.1": [{ id: club.id, name: "Thursday night", member: true }] } };
  const between = await open(club.url, TALL_PHONE, kept);
  await between.locator(".own-part").waitFor();
  const record = await open(`${club.url}/members/${id}`, { ...TALL_PHONE, colorScheme: "dark" });
  await record.getByRole("img", { name: /^Rating from/ }).waitFor();
  await save("club-phones", await sideBySide([joining, between, record]));
  await Promise.all([joining, between, record].map((page) => page.close()));

  await club.host("POST", "/events/2/rounds");
  await play(2, 2, 22);
  const screen = await open(`${club.url}/screen`, { viewport: { width: 1280, height: 720 } });
  await screen
    .getByRole("img", { name: /^Match 1/ })
    .nth(3)
    .waitFor();
  await save("club-screen", screen);
}

async function save(name, page, fullPage = false) {
  await page.mouse.move(0, 0);
  const picture = sharp(await page.screenshot({ fullPage })).png({ palette: true, dither: 0.4 });
  await picture.toFile(join(ROOT, "docs", "images", `${name}.png`));
  await page.close();
}

async function sideBySide(phones) {
  const shots = await Promise.all(phones.map((phone) => phone.screenshot()));
  const page = await browser.newPage({ viewport: { width: 384 * shots.length + 24, height: 748 } });
  const frame = "border-radius: 20px; box-shadow: 0 0 0 1px #0002, 0 6px 18px #0002";
  const images = shots.map((shot) => `<img style="${frame}" src="data:image/png;base64,${shot.toString("base64")}">`);
  await page.setContent(`<body style="display: flex; gap: 24px; margin: 24px; background: #e7ddcc">${images.join("")}`);
  return page;
}

try {
  await match("colours", 3, 27, true);
  await TestClient.join(await server.table("tiles", {}, true), NAMES[1]);
  await save("home", await home(DESKTOP), true);
  await save("colours", await midMatch("colours", 3, 24, DESKTOP));
  await save("tiles", await midMatch("tiles", 3, 15, DESKTOP));
  const phones = [
    await home(TALL_PHONE),
    await midMatch("colours", 3, 24, { ...TALL_PHONE, colorScheme: "dark" }),
    await midMatch("tiles", 2, 14, TALL_PHONE),
  ];
  await save("phone", await sideBySide(phones));
  await save("replay", await replay("colours"));
  await clubNight();
} finally {
  await browser.close();
  await server.dispose();
}
