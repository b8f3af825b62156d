import { bitsOf, lowestBit } from "./bits.ts";
import type { Result } from "./game.ts";

/** Sets of seats are held as bits. */

export const fewerThanTwo = (seats: number): boolean => (seats & (seats - 1)) === 0;

export const seatsStillIn = (out: readonly boolean[]): number =>
  bitsOf(out.flatMap((isOut, seat) => (isOut ? [] : [seat])));

/** The result when fewer than two are left in. */
export const lastOneIn = (seats: number): Result =>
  seats === 0 ? { winner: null, reason: "nobody" } : { winner: lowestBit(seats), reason: "survivor" };
