import type { Move } from "../game.ts";
import type { Strategy } from "../strategy.ts";
import { meet } from "./cells.ts";
import { ending } from "./ending.ts";
import { judge } from "./judge.ts";
import { cardOf, DOUBLE, NO_CARD } from "./moves.ts";
import { copy, type Position } from "./position.ts";
import { quickMove } from "./quick-move.ts";
import { legal, play } from "./rules.ts";

const DOUBLES_SEARCHED = 3;

/**
 * Every move without a card, and the doubles that are judged best. Freedom and Replacement wait until there is no
 * other move, or the solver finds a win with one: a search that may spend them sooner is weaker.
 */
function candidates(position: Position): Move[] {
  const moves = legal(position);
  if (!meet(position.players[position.turn].reach, position.empty)) return ranked(position, moves);
  const using = (card: number) =>
    ranked(
      position,
      moves.filter((move) => cardOf(move) === card),
    );
  return [...using(NO_CARD), ...using(DOUBLE).slice(0, DOUBLES_SEARCHED)];
}

function ranked(position: Position, moves: readonly Move[]): Move[] {
  const after = copy(position);
  return moves
    .map((move) => {
      play(copy(position, after), move);
      return { move, value: judge(after, position.turn) };
    })
    .sort((a, b) => b.value - a.value)
    .map(({ move }) => move);
}

export const strategy: Strategy<Position> = { open: true, judge, candidates, quickMove, ending };
