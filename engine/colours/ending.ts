import type { Ending } from "../strategy.ts";
import { count } from "./cells.ts";
import type { Position } from "./position.ts";

const MOST_EMPTY_CELLS = 10;

export const ending: Ending<Position> = {
  isNear: ({ empty }) => count(empty) <= MOST_EMPTY_CELLS,
  keyLength: 11,
  writeKey({ players, turn }, key) {
    let turnAndCards = turn;
    for (let seat = 0; seat < players.length; seat++) {
      turnAndCards = (turnAndCards << 3) | players[seat].cards;
      key[2 * seat + 1] = players[seat].stones.top;
      key[2 * seat + 2] = players[seat].stones.bottom;
    }
    key[0] = turnAndCards;
  },
};
