import { type Checked, ok, quote, refuse } from "../checked.ts";
import type { Move } from "../game.ts";
import { words } from "../grid.ts";
import { remembering } from "../remembering.ts";
import { grid } from "./cells.ts";

/** Each card is a bit, so that the cards a player holds are one number. */
export const NO_CARD = 0;
export const DOUBLE = 1;
export const REPLACE = 2;
export const FREEDOM = 4;
export const ALL_CARDS = DOUBLE | REPLACE | FREEDOM;

export type CardName = "double" | "replace" | "freedom";

export const CARDS: readonly { card: number; name: CardName; title: string }[] = [
  { card: DOUBLE, name: "double", title: "Double" },
  { card: REPLACE, name: "replace", title: "Replacement" },
  { card: FREEDOM, name: "freedom", title: "Freedom" },
];

export const makeMove = (card: number, first: number, second = 0): Move => (card << 12) | (second << 6) | first;
export const cardOf = (move: Move): number => move >> 12;
export const firstOf = (move: Move): number => move & 63;
export const secondOf = (move: Move): number => (move >> 6) & 63;

export const cellsOf = (move: Move): number[] =>
  cardOf(move) === DOUBLE ? [firstOf(move), secondOf(move)] : [firstOf(move)];

/** A list of legal moves runs to hundreds, and is sent on every turn. */
export const writeMove = remembering(new Map<Move, string>(), (move: Move) => {
  const card = CARDS.find(({ card }) => card === cardOf(move));
  return [...(card ? [card.name] : []), ...cellsOf(move).map(grid.name)].join(" ");
});

export function parseMove(text: string): Checked<Move> {
  const parts = words(text);
  const named = CARDS.find(({ name }) => name === parts[0]);
  const cells = named ? parts.slice(1) : parts;
  if (named?.card === DOUBLE) {
    if (cells.length !== 2) return refuse('Double places two stones, as in "double c4 d5".');
  } else if (cells.length !== 1) {
    return refuse(
      named
        ? `${named.title} places one stone, as in "${named.name} c4".`
        : `${quote(text)} is not a move. Write "c4", "double c4 d5", "replace c4" or "freedom c4".`,
    );
  }
  const first = grid.parse(cells[0]);
  if (!first.ok) return first;
  const second = cells.length === 2 ? grid.parse(cells[1]) : ok(0);
  return second.ok ? ok(makeMove(named?.card ?? NO_CARD, first.value, second.value)) : second;
}
