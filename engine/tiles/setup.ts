import { type Checked, isObject, ok, refuse } from "../checked.ts";
import type { Random } from "../random.ts";
import { TILE_COUNT } from "./paths.ts";
import { emptyPosition, HAND_SIZE, type Position } from "./position.ts";

/** Each seat's first hand. */
export interface TilesSetup {
  hands: number[][];
}

export const tileSchema = { type: "integer", minimum: 0, maximum: 10 };

export const setupSchema = {
  type: "object",
  required: ["hands"],
  properties: { hands: { type: "array", items: { type: "array", minItems: 4, maxItems: 4, items: tileSchema } } },
};

export const deal = (seats: number, random: Random): TilesSetup => ({
  hands: new Array(seats).fill(0).map(() => new Array(HAND_SIZE).fill(0).map(() => random(TILE_COUNT))),
});

const isHand = (hand: unknown): hand is number[] =>
  Array.isArray(hand) &&
  hand.length === HAND_SIZE &&
  hand.every((tile) => Number.isInteger(tile) && tile >= 0 && tile < TILE_COUNT);

export function parseSetup(value: unknown, seats: number): Checked<TilesSetup> {
  const hands = isObject(value) ? value.hands : undefined;
  return Array.isArray(hands) && hands.length === seats && hands.every(isHand)
    ? ok({ hands })
    : refuse(`"hands" must list ${seats} hands, each of ${HAND_SIZE} tiles from 0 to ${TILE_COUNT - 1}.`);
}

export function start({ hands }: TilesSetup): Position {
  const position = emptyPosition(hands.length);
  position.hands.set(hands.flat());
  return position;
}
