import { cellOf, grid, pointOf } from "../../engine/tiles/paths.ts";
import { CELL, cornerOf } from "../match/grid-board.tsx";

/** A path across one square, from one spot to another. */
export type Stretch = [from: number, to: number];

/** Each point's place on its square, in thirds of a side. */
const ACROSS = [1, 2, 3, 3, 2, 1, 0, 0];
const DOWN = [3, 3, 2, 1, 0, 0, 1, 2];

/** Where a spot is in the board's drawing or, with `inset`, the place that far into its square. */
export function placeOf(spot: number, inset = 0): [number, number] {
  const [x, y] = cornerOf(grid, cellOf(spot));
  const along = (thirds: number) => (thirds * CELL) / 3 + (thirds === 0 ? inset : thirds === 3 ? -inset : 0);
  return [x + along(ACROSS[pointOf(spot)]), y + along(DOWN[pointOf(spot)])];
}

export const distance = ([x, y]: readonly number[], [toX, toY]: readonly number[]): number =>
  Math.hypot(toX - x, toY - y);

/** Stretches that follow on, as one SVG path. Each meets its square's sides at right angles, so the joins are smooth. */
export function curveOf(stretches: readonly Stretch[]): string {
  const bends = stretches.map(([from, to]) => {
    const pull = Math.round(Math.max(14, Math.min(26, distance(placeOf(from), placeOf(to)) * 0.45)));
    return `C${placeOf(from, pull)} ${placeOf(to, pull)} ${placeOf(to)}`;
  });
  return bends.length > 0 ? `M${placeOf(stretches[0][0])}${bends.join("")}` : "";
}
