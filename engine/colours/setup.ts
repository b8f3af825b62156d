import { type Checked, isObject, ok, refuse, trust } from "../checked.ts";
import { type Random, sample } from "../random.ts";
import { grid } from "./cells.ts";
import { emptyPosition, type Position, putStone } from "./position.ts";

/** Each seat's first stone. */
export interface ColoursSetup {
  stones: string[];
}

export const setupSchema = {
  type: "object",
  required: ["stones"],
  properties: { stones: { type: "array", items: { type: "string", pattern: "^[a-j][1-6]$" } } },
};

export const deal = (seats: number, random: Random): ColoursSetup => ({
  stones: sample(grid.cells, seats, random).map(grid.name),
});

export function parseSetup(value: unknown, seats: number): Checked<ColoursSetup> {
  const given = isObject(value) ? value.stones : undefined;
  if (!Array.isArray(given) || given.length !== seats) return refuse(`"stones" must list ${seats} cells.`);
  const stones: string[] = [];
  for (const word of given) {
    const cell = typeof word === "string" ? grid.parse(word.trim()) : refuse('Write each stone as a cell, like "c4".');
    if (!cell.ok) return cell;
    if (stones.includes(grid.name(cell.value))) return refuse(`Two stones start on ${grid.name(cell.value)}.`);
    stones.push(grid.name(cell.value));
  }
  return ok({ stones });
}

export function start({ stones }: ColoursSetup): Position {
  const position = emptyPosition(stones.length);
  stones.forEach((name, seat) => {
    putStone(position, position.players[seat], trust(grid.parse(name)));
  });
  return position;
}
