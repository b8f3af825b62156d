import type { Move } from "../game.ts";
import type { Random } from "../random.ts";
import {
  AROUND,
  add,
  any,
  assign,
  both,
  type Cells,
  count,
  keep,
  meet,
  neighbours,
  none,
  ONLY,
  pickFromBoth,
  subtract,
  without,
} from "./cells.ts";
import { DOUBLE, FREEDOM, makeMove, NO_CARD, REPLACE } from "./moves.ts";
import { findRivalsReach, type Position } from "./position.ts";

/** Double is played on one turn in so many, and for certain near the end. */
const DOUBLE_ODDS = 4;

// Reused, so that a playout allocates nothing.
const rivals = none();
const open = none();
const choice = none();

/**
 * Takes cells that a rival could take before those that can wait, and keeps Freedom and Replacement until there is
 * no other move.
 */
export function quickMove(position: Position, random: Random): Move {
  const { empty } = position;
  const { reach, stones, cards } = position.players[position.turn];
  if (meet(reach, empty)) {
    findRivalsReach(position, position.turn, rivals);
    assign(open, both(reach, empty));
    const first = pickOpenCell(empty, random);
    if (cards & DOUBLE && (count(empty) < 2 * DOUBLE_ODDS || random(DOUBLE_ODDS) === 0)) {
      add(open, both(AROUND[first], empty));
      subtract(open, ONLY[first]);
      if (any(open)) return makeMove(DOUBLE, first, pickOpenCell(empty, random));
    }
    return makeMove(NO_CARD, first);
  }
  const card = cards & FREEDOM && any(empty) ? FREEDOM : REPLACE;
  assign(choice, card === FREEDOM ? empty : without(reach, stones));
  prefer(neighbours(empty));
  return makeMove(card, pickFromBoth(choice, choice, random));
}

function pickOpenCell(empty: Cells, random: Random): number {
  assign(choice, open);
  if (meet(choice, rivals)) {
    keep(choice, rivals);
    prefer(neighbours(without(empty, choice)));
  } else {
    prefer(neighbours(both(rivals, empty)));
    prefer(neighbours(empty));
  }
  return pickFromBoth(choice, choice, random);
}

/** Narrows the choice to these cells, unless that leaves none. */
function prefer(cells: Cells): void {
  if (meet(choice, cells)) keep(choice, cells);
}
