import { createHash, randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { seated, TestClient } from "../support/client.ts";
import { ProbedServer } from "../support/probe.ts";
import { useServer } from "../support/server.ts";

const OPERATOR_KEY = "the operator's own long secret";
const server = useServer({ bindings: { OPERATOR_KEY } }, ProbedServer);
const withoutOperator = useServer();

const idOf = (key) => createHash("sha256").update(key).digest("hex").slice(0, 32);

async function hosted(listed = false) {
  const key = randomUUID();
  const table = await server.table("colours", { countdownMs: 600_000 }, listed, key);
  const host = await TestClient.join(table, "Host", { key });
  const guest = await TestClient.join(table, "Guest");
  return { key, table, host, guest, path: `/tables/${table.id}` };
}

async function refusalOf(table, key = randomUUID()) {
  const client = await TestClient.watch(table);
  const answer = client.next(({ type, you }) => type === "error" || you);
  client.send({ type: "join", name: "Again", key });
  return (await answer).code;
}

test("a table made with a key has that key's person as its host, and one made without has none", async () => {
  const { key, table, guest } = await hosted();
  expect([table, guest.state.table]).toMatchObject(Array(2).fill({ host: idOf(key), locked: false }));
  expect(await server.table("tiles")).toMatchObject({ host: null, locked: false });
  expect((await server.callAs("short", "POST", "/tables", { game: "tiles" })).status).toBe(401);
});

test.for([
  ["PATCH", "", { locked: true }],
  ["POST", "/start"],
  ["DELETE", "/people/GUEST"],
  ["GET", "/removed"],
  ["DELETE", "/removed/GUEST"],
  ["DELETE", ""],
])(
  "%s %s refuses no key, a wrong key, a guest's key and another table's, and changes nothing",
  async ([method, rest, body]) => {
    const { path, guest } = await hosted();
    const other = await hosted();
    const address = path + rest.replace("GUEST", guest.id);
    const answers = [
      await server.call(address, body, {}, method),
      await server.callAs("é".repeat(20), method, address, body),
      ...(await Promise.all(
        [randomUUID(), guest.key, other.key].map((key) => server.callAs(key, method, address, body)),
      )),
    ];
    expect(answers.map(({ status, body }) => `${status} ${body.error.code}`)).toEqual([
      ...Array(2).fill("401 unauthorized"),
      ...Array(3).fill("403 forbidden"),
    ]);
    expect((await server.call(path)).body).toMatchObject({ match: null, table: { locked: false }, people: [{}, {}] });
  },
);

test("the host starts a match, even at a listed table, and a second start is a conflict", async () => {
  const { key, path, guest } = await hosted(true);
  expect((await guest.ask({ type: "start" })).code).toBe("cannot_start");
  const start = () => server.callAs(key, "POST", `${path}/start`);
  expect([(await start()).status, await start()]).toMatchObject([
    204,
    { status: 409, body: { error: { code: "conflict" } } },
  ]);
});

test("removal and the lock survive a restart, and can be undone; and no key is logged, stored or shown", async () => {
  const { key, table, path, host, guest } = await hosted();
  const told = guest.next(({ type }) => type === "error");
  expect((await server.callAs(key, "DELETE", `${path}/people/${guest.id}`)).status).toBe(204);
  expect([(await told).code, (await guest.until(({ you }) => !you)).people]).toMatchObject([
    "removed",
    [{ name: "Host" }],
  ]);
  const locking = await server.callAs(key, "PATCH", path, { locked: true });
  expect(locking).toMatchObject({ status: 200, body: { locked: true } });
  await guest.until((state) => state.table.locked);

  await server.stop();
  await server.start();
  expect([await refusalOf(table, guest.key), await refusalOf(table), await refusalOf(table, key)]).toEqual([
    "removed",
    "locked",
    undefined,
  ]);
  await server.callAs(key, "PATCH", path, { locked: false });
  expect([await refusalOf(table, guest.key), await refusalOf(table)]).toEqual(["removed", undefined]);
  expect((await server.callAs(key, "GET", `${path}/removed`)).body).toEqual({
    people: [{ id: guest.id, name: "Guest" }],
  });
  await server.callAs(key, "DELETE", `${path}/removed/${guest.id}`);
  expect(await refusalOf(table, guest.key)).toBeUndefined();

  const stored = [await server.ask(table, "sql", "SELECT * FROM current"), await server.ask(table, "attachments")];
  const everything = JSON.stringify([server.logs, host.frames, guest.frames, table, locking.body, stored]);
  expect(everything).toContain(idOf(key));
  for (const secret of [key, guest.key]) expect(everything).not.toContain(secret);
});

test("the host can't be removed, and nor can somebody who was never there", async () => {
  const { key, path, host } = await hosted();
  const statusOf = async (id) => (await server.callAs(key, "DELETE", `${path}/people/${id}`)).status;
  expect([await statusOf(host.id), await statusOf("nobody")]).toEqual([409, 404]);
});

test.for(["Sam", "sam", "Sаm", "S a m", "Sám", "Sa\u200bm", "Ｓａｍ", "Sarn"])(
  "%j is labelled when Sam is there first",
  async (name) => {
    const table = await server.table("colours", { minPlayers: 4 });
    for (const each of ["Sam", name, "Sam (2)", "Pam"]) await TestClient.join(table, each);
    const { people, match } = (await server.call(`/tables/${table.id}`)).body;
    const labels = [undefined, `${name} (2)`, "Sam (2) (2)", undefined];
    expect([people, match.seats].map((all) => all.map(({ label }) => label))).toEqual([labels, labels]);
    expect(people[1].name).toBe(name);
  },
);

test("a reaction reaches everybody and is not stored, four in ten seconds from a person, and none from a watcher", async () => {
  const { table, players } = await seated(server, "colours", 2);
  const watcher = await TestClient.watch(table);
  await server.freeze();
  const { rows } = await server.ask(table, "meter");
  for (let n = 0; n < 4; n++) players[0].send({ type: "react", reaction: "wow" });
  expect((await players[0].ask({ type: "react", reaction: "oops" })).code).toBe("rate_limited");
  expect((await watcher.ask({ type: "react", reaction: "wow" })).code).toBe("not_joined");
  await players[1].sync();
  for (const { messages } of [watcher, ...players]) {
    expect(messages.filter(({ type }) => type === "reaction")).toEqual(
      Array(4).fill({ type: "reaction", id: players[0].id, reaction: "wow" }),
    );
  }
  expect((await server.ask(table, "meter")).rows).toBe(rows);
});

describe("the operator", () => {
  test("takes a table off the site and out of the list", async () => {
    const { path, guest } = await hosted(true);
    const isListed = async () => JSON.stringify((await server.call("/tables")).body).includes(path.slice(8));
    await expect.poll(isListed).toBe(true);
    expect((await server.callAs(OPERATOR_KEY, "DELETE", path)).status).toBe(204);
    expect([await guest.closed, (await server.call(path)).status]).toEqual([1001, 404]);
    await expect.poll(isListed).toBe(false);
    expect(server.logs.join()).not.toContain(OPERATOR_KEY);
  });

  test("is nobody, where no secret is set", async () => {
    const { id } = await withoutOperator.table("tiles");
    expect((await withoutOperator.callAs(OPERATOR_KEY, "DELETE", `/tables/${id}`)).status).toBe(403);
  });
});
