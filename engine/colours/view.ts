import type { Sight } from "../game.ts";
import { seatsStillIn } from "../seats.ts";
import { grid, list } from "./cells.ts";
import { CARDS, type CardName } from "./moves.ts";
import { emptyPosition, type Position, putStone } from "./position.ts";
import { scores } from "./rules.ts";

/** Nothing in Colours is secret, so everybody has the same view. */
export interface ColoursView {
  /** Six rows of ten characters, the top one first: a seat's digit, or `.` for an empty cell. */
  board: string[];
  /** What each seat still holds. */
  cards: CardName[][];
  scores: number[];
}

export const viewSchema = {
  type: "object",
  required: ["board", "cards", "scores"],
  properties: {
    board: { type: "array", minItems: 6, maxItems: 6, items: { type: "string", pattern: "^[0-4.]{10}$" } },
    cards: { type: "array", items: { type: "array", items: { enum: ["double", "replace", "freedom"] } } },
    scores: { type: "array", items: { type: "integer", minimum: 0 } },
  },
};

const DOT = ".".charCodeAt(0);
const ZERO = "0".charCodeAt(0);
const ROW_STARTS = grid.cells.filter((cell) => grid.column(cell) === 0);

export function view(position: Position): ColoursView {
  const marks = grid.cells.map(() => DOT);
  position.players.forEach(({ stones }, seat) => {
    for (const cell of list(stones)) marks[cell] = ZERO + seat;
  });
  const all = String.fromCharCode(...marks);
  const board = ROW_STARTS.map((start) => all.slice(start, start + grid.columns));
  return {
    board,
    cards: position.players.map(({ cards }) => CARDS.filter(({ card }) => cards & card).map(({ name }) => name)),
    scores: scores(position),
  };
}

export function imagine({ view: { board, cards }, seat, out }: Sight<ColoursView>): Position {
  const position = emptyPosition(cards.length);
  for (const cell of grid.cells) {
    const owner = board[grid.row(cell)][grid.column(cell)];
    if (owner !== ".") putStone(position, position.players[Number(owner)], cell);
  }
  position.players.forEach((player, each) => {
    player.cards = CARDS.reduce((held, { card, name }) => (cards[each].includes(name) ? held | card : held), 0);
  });
  position.turn = seat;
  position.seatsIn = seatsStillIn(out);
  return position;
}
