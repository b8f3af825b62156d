import { countBits, hasBit } from "../bits.ts";
import type { Move } from "../game.ts";
import type { Random } from "../random.ts";
import type { Strategy } from "../strategy.ts";
import { faceOf, isEntry, makePlacement } from "./moves.ts";
import { destination, roomAround, survivors, waitingOn } from "./outlook.ts";
import { cellOf, EDGE, farEnd, makeFace, POINTS, ROTATIONS, rotationOf, TILE_COUNT } from "./paths.ts";
import { HAND_SIZE, NONE, type Position } from "./position.ts";
import { automatic, legal } from "./rules.ts";

/** What things are worth, in empty squares of room. Each outweighs all that is worth less. */
const A_RIVAL = 10;
const A_SQUARE_TO_ONESELF = 5;

/** Fewer rivals, and then more room around the square where the token waits. */
function judge({ board, tokens, firstSquares, seatsIn }: Position, seat: number): number {
  const cell = tokens[seat] === NONE ? firstSquares[seat] : cellOf(tokens[seat]);
  return roomAround(board, cell) - A_RIVAL * countBits(seatsIn);
}

/** For each face, whether the same tile looks just like it at a lower rotation. */
const IS_REPEAT = Array.from({ length: TILE_COUNT * ROTATIONS.length }, (_, face) =>
  ROTATIONS.some(
    (less) =>
      less > 0 &&
      less <= rotationOf(face) &&
      POINTS.every((point) => farEnd(face - less, point) === farEnd(face, point)),
  ),
);

/** A move that wins; or else each different face once, leaving out those that put the player out while somebody else stays in. */
function candidates(position: Position): Move[] {
  const { turn, tokens, hands } = position;
  if (tokens[turn] === NONE) return legal(position).filter((move) => isEntry(move) || !IS_REPEAT[faceOf(move)]);
  const waiting = waitingOn(position, cellOf(tokens[turn]));
  const moves: Move[] = [];
  let tilesSeen = 0;
  for (let slot = turn * HAND_SIZE; slot < (turn + 1) * HAND_SIZE; slot++) {
    const tile = hands[slot];
    if (hasBit(tilesSeen, tile)) continue;
    tilesSeen |= 1 << tile;
    for (let face = makeFace(tile, 0); face < makeFace(tile + 1, 0) && !IS_REPEAT[face]; face++) {
      const left = survivors(position, waiting, face);
      const move = makePlacement(cellOf(tokens[turn]), face);
      if (left === 1 << turn) return [move];
      if (left === 0 || hasBit(left, turn)) moves.push(move);
    }
  }
  return moves.length > 0 ? moves : legal(position).slice(0, 1);
}

const FACES_IN_A_HAND = HAND_SIZE * ROTATIONS.length;
const SAFE_FACES_COMPARED = 3;

/**
 * The best of a few placements that keep the player in: one that leaves room, and does not stop where a rival will
 * lay the next tile. When a rival can be put out, the whole hand is tried.
 */
function quickMove(position: Position, random: Random): Move {
  const { turn, board, tokens, hands } = position;
  if (tokens[turn] === NONE) return automatic(position, random);
  const cell = cellOf(tokens[turn]);
  const rivals = waitingOn(position, cell) & ~(1 << turn);
  const start = random(FACES_IN_A_HAND);
  let toCompare = rivals === 0 ? SAFE_FACES_COMPARED : FACES_IN_A_HAND;
  let best = 0;
  let most = Number.NEGATIVE_INFINITY;
  for (let n = 0; n < FACES_IN_A_HAND && toCompare > 0; n++) {
    // A stride of five meets every face, and a different tile each time.
    const choice = (start + 5 * n) % FACES_IN_A_HAND;
    const face = makeFace(hands[turn * HAND_SIZE + (choice >> 2)], choice & 3);
    const spot = destination(board, tokens[turn], face);
    let value = rivals === 0 ? 0 : -A_RIVAL * countBits(survivors(position, rivals, face));
    if (spot !== EDGE) {
      toCompare--;
      value +=
        A_RIVAL * position.seats +
        (waitingOn(position, cellOf(spot)) === 0 ? A_SQUARE_TO_ONESELF : 0) +
        roomAround(board, cellOf(spot));
    }
    if (value > most) {
      best = face;
      most = value;
    }
  }
  return makePlacement(cell, best);
}

export const strategy: Strategy<Position> = { judge, candidates, quickMove };
