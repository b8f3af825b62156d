import { expect, onTestFinished, test } from "vitest";
import { Connection } from "../../client/connection.ts";
import { NodeSocket } from "../../client/node/socket.ts";
import { TestClient } from "../support/client.ts";
import { ProbedServer } from "../support/probe.ts";
import { useServer } from "../support/server.ts";

const server = useServer({}, ProbedServer);

test("a player's connection wakes a table whose alarm never rang, and shows no refusal for it", async () => {
  await server.freeze();
  const table = await server.table("colours", { turnMs: 200 });
  const other = await TestClient.join(table, "Other");
  const refusals = [];
  const connection = new Connection({
    socket: table.socket,
    WebSocket: NodeSocket,
    onState() {},
    onRefusal: (refusal) => refusals.push(refusal),
  });
  onTestFinished(() => connection.close());
  connection.join({ name: "Ada", key: "a key for a lost alarm" });
  await other.until(({ match }) => match);
  await server.pass(60_000);

  await expect.poll(() => connection.state?.match?.log.events).toMatchObject([{ auto: true }]);
  await other.sync();
  expect([refusals, other.states.some(({ people }) => people.some(({ present }) => !present))]).toEqual([[], false]);
});
