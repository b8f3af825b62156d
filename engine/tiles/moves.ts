import { type Checked, ok, quote, refuse } from "../checked.ts";
import type { Move } from "../game.ts";
import { words } from "../grid.ts";
import { remembering } from "../remembering.ts";
import { grid, makeFace, rotationOf, TILE_COUNT, tileOf } from "./paths.ts";

const ENTRY = 1 << 11;

export const makePlacement = (cell: number, face: number): Move => (cell << 6) | face;
export const makeEntry = (cell: number, point: number): Move => ENTRY | (cell << 6) | point;

export const isEntry = (move: Move): boolean => move >= ENTRY;
export const squareOf = (move: Move): number => (move >> 6) & 31;
export const faceOf = (placement: Move): number => placement & 63;
export const entryPointOf = (entry: Move): number => entry & 7;

export const writeMove = remembering(new Map<Move, string>(), (move: Move) => {
  const square = grid.name(squareOf(move));
  const parts = isEntry(move)
    ? ["enter", square, entryPointOf(move)]
    : ["place", square, tileOf(faceOf(move)), rotationOf(faceOf(move))];
  return parts.join(" ");
});

export function parseMove(text: string): Checked<Move> {
  const [verb, square, ...numbers] = words(text);
  if (!(verb === "place" && numbers.length === 2) && !(verb === "enter" && numbers.length === 1)) {
    return refuse(
      `${quote(text)} is not a move. Write "place c1 7 2" (square, tile, rotation) or "enter c1 5" (square, point).`,
    );
  }
  const cell = grid.parse(square);
  if (!cell.ok) return cell;
  if (verb === "enter") {
    const point = parseNumber(numbers[0], "point", 8);
    return point.ok ? ok(makeEntry(cell.value, point.value)) : point;
  }
  const tile = parseNumber(numbers[0], "tile", TILE_COUNT);
  if (!tile.ok) return tile;
  const rotation = parseNumber(numbers[1], "rotation", 4);
  return rotation.ok ? ok(makePlacement(cell.value, makeFace(tile.value, rotation.value))) : rotation;
}

const parseNumber = (word: string, what: string, below: number): Checked<number> =>
  /^\d+$/.test(word) && Number(word) < below
    ? ok(Number(word))
    : refuse(`${quote(word)} is not a ${what}: they run from 0 to ${below - 1}.`);
