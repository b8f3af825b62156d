import { expect, test } from "vitest";
import { games } from "../../engine/games.ts";
import { checkRecord } from "../../engine/table/check-record.ts";
import { seated, TestClient } from "../support/client.ts";
import { useServer } from "../support/server.ts";

const server = useServer();

test.for([
  ["colours", 2, 0],
  ["colours", 5, 5],
  ["tiles", 2, 5],
  ["tiles", 4, 0],
])(
  "a whole match of %s for %i, at a pace of %i ms, is the same to players, a watcher and the record",
  async ([game, count, paceMs]) => {
    const { table, players } = await seated(server, game, count, { paceMs });
    const watcher = await TestClient.watch(table);
    for (const [seat, player] of players.entries()) player.autoplay(seat, 1);
    const ends = await Promise.all([watcher, ...players].map((client) => client.result()));
    const checked = checkRecord((await server.call(`/tables/${table.id}/matches/1`)).body, games);
    expect(checked.error).toBeUndefined();
    const { record, courses } = checked.value;
    for (const { match, you } of ends) {
      expect(match.result).toEqual(record.result);
      expect(match.view).toEqual(checked.value.game.view(courses.at(-1).position, you?.seat ?? null));
    }
  },
);
