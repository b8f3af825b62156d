import { trust } from "../checked.ts";
import type { Sight } from "../game.ts";
import type { Random } from "../random.ts";
import { seatsStillIn } from "../seats.ts";
import { cellOf, grid, makeFace, makeSpot, pointOf, rotationOf, tileOf } from "./paths.ts";
import { HAND_SIZE, handOf, layTile, NONE, type Position } from "./position.ts";
import { deal, start, tileSchema } from "./setup.ts";

export interface TilesView {
  /** In order of placing. */
  board: { cell: string; tile: number; rotation: number; seat: number }[];
  /** For each seat: where its token waits or rests, or null before it enters. */
  tokens: ({ cell: string; point: number } | null)[];
  /** This connection's tiles, or null without a seat. */
  hand: number[] | null;
}

const cell = { type: "string", pattern: "^[a-e][1-5]$" };
const upTo = (maximum: number) => ({ type: "integer", minimum: 0, maximum });

export const viewSchema = {
  type: "object",
  required: ["board", "tokens", "hand"],
  properties: {
    board: {
      type: "array",
      items: {
        type: "object",
        required: ["cell", "tile", "rotation", "seat"],
        properties: { cell, tile: tileSchema, rotation: upTo(3), seat: upTo(3) },
      },
    },
    tokens: {
      type: "array",
      items: { type: ["object", "null"], required: ["cell", "point"], properties: { cell, point: upTo(7) } },
    },
    hand: { type: ["array", "null"], items: tileSchema },
  },
};

export function view(position: Position, seat: number | null): TilesView {
  const board: TilesView["board"] = [];
  for (let n = 0; n < position.placed; n++) {
    const square = position.laidOn[n];
    const face = position.board[square];
    board.push({ cell: grid.name(square), tile: tileOf(face), rotation: rotationOf(face), seat: position.laidBy[n] });
  }
  const tokens: TilesView["tokens"] = [];
  for (let each = 0; each < position.seats; each++) {
    const spot = position.tokens[each];
    tokens.push(spot === NONE ? null : { cell: grid.name(cellOf(spot)), point: pointOf(spot) });
  }
  return { board, tokens, hand: seat === null ? null : handOf(position, seat) };
}

/** Tiles are drawn with repeats, so what has been seen says nothing about the other hands. */
export function imagine({ view: { board, tokens, hand }, seat, out }: Sight<TilesView>, random: Random): Position {
  const position = start(deal(tokens.length, random));
  if (hand) position.hands.set(hand, seat * HAND_SIZE);
  for (const laid of board) {
    layTile(position, laid.seat, trust(grid.parse(laid.cell)), makeFace(laid.tile, laid.rotation));
  }
  position.tokens.set(tokens.map((token) => (token ? makeSpot(trust(grid.parse(token.cell)), token.point) : NONE)));
  position.turn = seat;
  position.seatsIn = seatsStillIn(out);
  return position;
}
