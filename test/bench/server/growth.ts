import { median, report, spread, takeTurns, times } from "./figures.ts";
import { FloorTable, ParlourTable } from "./tables.ts";

function compare(title, [before, after]) {
  report(title, `${spread(before)} to ${spread(after)}, ${(median(after) / median(before)).toFixed(2)} x`);
}

/** Moves go round all the tables of a server, one at a time. The floor shows how much of any growth is the runtime's. */
export async function moreTables({ startFloor, startParlour, scale }) {
  for (const [name, start, open] of [
    ["floor", startFloor, (server) => FloorTable.open(server)],
    ["Colours", startParlour, (server) => ParlourTable.open(server, "colours")],
  ]) {
    const rooms = [];
    for (const count of [20, 200]) {
      const server = await start();
      rooms.push({ server, tables: await times(count, () => open(server)), next: 0 });
    }
    // Long enough, at full scale, for each of 200 tables to play a whole match.
    const go = (room) => times(200, async () => (await room.tables[room.next++ % room.tables.length].move()).opponent);
    compare(`a move, from 20 to 200 tables: ${name}`, await takeTurns(rooms, 58 * scale, go));
    for (const { server, tables } of rooms) {
      for (const table of tables) table.close();
      await server.dispose();
    }
  }
}

export async function moreMatches({ parlour, scale }) {
  const number = (table) => table.states[0].match.number;
  const veteran = await ParlourTable.open(parlour, "tiles");
  while (number(veteran) < 1000) await veteran.move();
  const playMatch = async (table) => {
    const samples = [];
    for (const match = number(table); number(table) === match; ) samples.push((await table.move()).opponent);
    return samples;
  };
  const firstMatch = async () => {
    const table = await ParlourTable.open(parlour, "tiles");
    return playMatch(table).finally(() => table.close());
  };
  const samples = await takeTurns([firstMatch, () => playMatch(veteran)], 100 * scale, (play) => play());
  compare("a move, from first match to thousandth: Tiles", samples);
  veteran.close();
}
