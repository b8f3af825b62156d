import { hasBit } from "../bits.ts";
import { across, cellOf, EDGE, farEnd, grid, makeSpot, POINTS } from "./paths.ts";
import { NONE, type Position } from "./position.ts";

/** Where a token would wait next, or `EDGE`, if this face were laid on its square. */
export function destination(board: Int16Array, token: number, face: number): number {
  let spot = across(farEnd(face, token));
  while (spot !== EDGE) {
    const under = cellOf(spot) === cellOf(token) ? face : board[cellOf(spot)];
    if (under === NONE) break;
    spot = across(farEnd(under, spot));
  }
  return spot;
}

/** The set of seats that are in, and whose tokens wait on this square. */
export function waitingOn({ tokens, seats, seatsIn }: Position, cell: number): number {
  let waiting = 0;
  for (let seat = 0; seat < seats; seat++) if (cellOf(tokens[seat]) === cell) waiting |= 1 << seat;
  return waiting & seatsIn;
}

/** The set of seats that would still be in, if this face were laid where those seats wait. */
export function survivors({ board, tokens, seats, seatsIn }: Position, waiting: number, face: number): number {
  let left = seatsIn;
  for (let seat = 0; seat < seats; seat++) {
    if (hasBit(waiting, seat) && destination(board, tokens[seat], face) === EDGE) left &= ~(1 << seat);
  }
  return left;
}

const BESIDE = grid.cells.map((cell) =>
  POINTS.filter((point) => point % 2 === 0)
    .map((point) => across(makeSpot(cell, point)))
    .filter((spot) => spot !== EDGE)
    .map(cellOf),
);

/** How many empty squares share a side with this one. */
export function roomAround(board: Int16Array, cell: number): number {
  let room = 0;
  for (const next of BESIDE[cell]) if (board[next] === NONE) room++;
  return room;
}
