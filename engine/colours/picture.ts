import { grid } from "./cells.ts";
import type { ColoursView } from "./view.ts";

/** The board as lines of text, with each stone as its seat's number. */
export function picture({ board, cards, scores }: ColoursView): string[] {
  const letters = grid.cells.slice(0, grid.columns).map((cell) => grid.name(cell)[0]);
  return [
    `   ${letters.join(" ")}`,
    ...board.map((row, index) => `${index + 1}  ${[...row].join(" ")}`),
    "",
    ...scores.map((score, seat) => `Seat ${seat}: score ${score}, cards left: ${cards[seat].join(", ") || "none"}`),
  ];
}
