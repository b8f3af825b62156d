import { bitsOf, hasBit, nextBit } from "../bits.ts";
import { type Checked, ok, refuse } from "../checked.ts";
import { type Move, NOBODY, type Result, type Status } from "../game.ts";
import { pick, type Random } from "../random.ts";
import { fewerThanTwo, lastOneIn } from "../seats.ts";
import { entryPointOf, faceOf, isEntry, makeEntry, makePlacement, squareOf } from "./moves.ts";
import {
  across,
  BORDER,
  cellOf,
  EDGE,
  EDGE_POINTS,
  farEnd,
  grid,
  makeFace,
  makeSpot,
  ROTATIONS,
  TILE_COUNT,
  tileOf,
} from "./paths.ts";
import { HAND_SIZE, handOf, layTile, NONE, type Position } from "./position.ts";

/** What a player does on their first turn, their second, and every later one. */
export type Stage = "first" | "enter" | "later";

export function stageOf(position: Position, seat: number): Stage {
  if (position.tokens[seat] !== NONE) return "later";
  return position.firstSquares[seat] === NONE ? "first" : "enter";
}

export function legal(position: Position): Move[] {
  const seat = position.turn;
  const stage = stageOf(position, seat);
  if (stage === "enter") {
    const cell = position.firstSquares[seat];
    return EDGE_POINTS[cell].map((point) => makeEntry(cell, point));
  }
  const squares =
    stage === "first" ? BORDER.filter((cell) => position.board[cell] === NONE) : [cellOf(position.tokens[seat])];
  const tiles = handOf(position, seat).filter((tile, slot, hand) => hand.indexOf(tile) === slot);
  const moves: Move[] = [];
  for (const cell of squares) {
    for (const tile of tiles)
      for (const rotation of ROTATIONS) moves.push(makePlacement(cell, makeFace(tile, rotation)));
  }
  return moves;
}

export function check(position: Position, move: Move): Checked<Move> {
  const fault = isEntry(move) ? entryFault(position, move) : placementFault(position, move);
  return fault ? refuse(fault) : ok(move);
}

function placementFault(position: Position, move: Move): string | null {
  const seat = position.turn;
  const stage = stageOf(position, seat);
  const cell = squareOf(move);
  if (stage === "enter") return `Choose where your token enters on ${grid.name(position.firstSquares[seat])} first.`;
  if (stage === "later" && cell !== cellOf(position.tokens[seat])) {
    return `The tile must go on ${grid.name(cellOf(position.tokens[seat]))}, where your token waits.`;
  }
  if (position.board[cell] !== NONE) return `${grid.name(cell)} already has a tile.`;
  if (stage === "first" && !BORDER.includes(cell)) return "Your first tile must go on a square at the board's edge.";
  const tile = tileOf(faceOf(move));
  return handOf(position, seat).includes(tile) ? null : `Tile ${tile} is not in your hand.`;
}

function entryFault(position: Position, move: Move): string | null {
  const stage = stageOf(position, position.turn);
  if (stage === "first") return "Place your first tile before your token enters.";
  if (stage === "later") return "Your token is already on the board.";
  const cell = position.firstSquares[position.turn];
  if (squareOf(move) !== cell) return `Your token must enter on ${grid.name(cell)}, your first tile.`;
  if (EDGE_POINTS[cell].includes(entryPointOf(move))) return null;
  return `Point ${entryPointOf(move)} is not on the board's edge. Choose one of ${EDGE_POINTS[cell].join(", ")}.`;
}

export const draws = (move: Move): number => (isEntry(move) ? 0 : TILE_COUNT);

/** Somebody who can't see the hands may play a placement without `drew`: the board and tokens come out right. */
export function play(position: Position, move: Move, drew = NONE): void {
  const seat = position.turn;
  const cell = squareOf(move);
  if (isEntry(move)) {
    position.tokens[seat] = makeSpot(cell, entryPointOf(move));
  } else {
    layTile(position, seat, cell, faceOf(move));
    exchange(position, seat, tileOf(faceOf(move)), drew);
  }
  for (let each = 0; each < position.seats; each++) {
    if (cellOf(position.tokens[each]) === cell && hasBit(position.seatsIn, each)) follow(position, each);
  }
  passTurn(position);
}

/** The new tile takes the old one's place, so that the rest of the hand keeps still. */
function exchange({ hands }: Position, seat: number, tile: number, drew: number): void {
  for (let slot = seat * HAND_SIZE; slot < (seat + 1) * HAND_SIZE; slot++) {
    if (hands[slot] === tile) {
      hands[slot] = drew;
      return;
    }
  }
}

/** Moves a token along the paths until it waits on an empty square, or rests where it left the board. */
function follow(position: Position, seat: number): void {
  let spot = position.tokens[seat];
  while (position.board[cellOf(spot)] !== NONE) {
    spot = farEnd(position.board[cellOf(spot)], spot);
    if (across(spot) === EDGE) {
      position.seatsIn &= ~(1 << seat);
      break;
    }
    spot = across(spot);
  }
  position.tokens[seat] = spot;
}

function passTurn(position: Position): void {
  position.turn = fewerThanTwo(position.seatsIn) ? NOBODY : nextBit(position.seatsIn, position.turn);
}

export const status = (position: Position, seat: number): Status =>
  hasBit(position.seatsIn, seat) ? "playing" : "out";

export const result = (position: Position): Result => lastOneIn(position.seatsIn);

/** Their tiles stay, and their tokens move no more. */
export function remove(position: Position, seats: readonly number[]): void {
  position.seatsIn &= ~bitsOf(seats);
  if (fewerThanTwo(position.seatsIn) || seats.includes(position.turn)) passTurn(position);
}

/** A random tile of the hand at a random rotation, or a random entry point. */
export function automatic(position: Position, random: Random): Move {
  const seat = position.turn;
  const stage = stageOf(position, seat);
  if (stage === "enter") {
    const cell = position.firstSquares[seat];
    return makeEntry(cell, pick(EDGE_POINTS[cell], random));
  }
  const cell = stage === "first" ? emptyBorderSquare(position, random) : cellOf(position.tokens[seat]);
  const choice = random(HAND_SIZE * 4);
  return makePlacement(cell, makeFace(position.hands[seat * HAND_SIZE + (choice >> 2)], choice & 3));
}

/** At most three of the sixteen are taken while anybody has a first tile to lay, so this soon ends. */
function emptyBorderSquare(position: Position, random: Random): number {
  let cell = pick(BORDER, random);
  while (position.board[cell] !== NONE) cell = pick(BORDER, random);
  return cell;
}
