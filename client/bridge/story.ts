import { trust } from "../../engine/checked.ts";
import { NOBODY } from "../../engine/game.ts";
import type { MatchEvent } from "../../engine/protocol.ts";
import { faceOf, isEntry, parseMove, squareOf } from "../../engine/tiles/moves.ts";
import { cellOf, grid, pointOf, rotationOf, tileOf } from "../../engine/tiles/paths.ts";
import { emptyPosition, type Position } from "../../engine/tiles/position.ts";
import { play, remove } from "../../engine/tiles/rules.ts";
import type { Placement, Token } from "./messages.ts";

/** A message about a seat. `first` marks the turn that gives the seat its colour, and `draw` a hand's refilling. */
export type Beat = { seat: number } & (
  | Omit<Placement, "id">
  | Omit<Token, "id">
  | { type: "turn"; first: boolean }
  | { type: "eliminated" }
  | { type: "draw" }
);

/**
 * A match as a classic client hears it when it is there throughout. A longer log only adds to the end, so what a
 * client has missed is the rest of the story.
 */
export function storyOf(seats: number, events: readonly MatchEvent[]): Beat[] {
  const position = emptyPosition(seats);
  const story: Beat[] = [];
  let announced = 0;
  const announce = (seat: number) => {
    story.push({ type: "turn", seat, first: seat === announced });
    if (seat === announced) announced++;
  };

  announce(0);
  for (const event of events) {
    const { turn, seatsIn } = position;
    const announcedBefore = announced;
    const shown = event.type === "move" ? playOn(position, event.move) : [];
    if (event.type === "out") remove(position, [event.seat]);
    story.push(...shown);
    for (let seat = 0; seat < seats; seat++) {
      if (((seatsIn ^ position.seatsIn) & (1 << seat)) === 0) continue;
      // The client can't strike off a player whom it has not listed, and it takes the last one listed for the winner.
      while (announced < seats) announce(announced);
      story.push({ type: "eliminated", seat });
    }
    if (shown[0]?.type === "place") story.push({ type: "draw", seat: turn });
    if (position.turn !== NOBODY && (position.turn !== turn || announced > announcedBefore)) announce(position.turn);
  }
  return story;
}

const squareAt = (cell: number) => ({ x: grid.column(cell), y: grid.row(cell) });

/** Plays the move, and gives the tile that it laid and each token that it moved. */
function playOn(position: Position, text: string): Beat[] {
  const move = trust(parseMove(text));
  const face = faceOf(move);
  const beats: Beat[] = [];
  if (!isEntry(move)) {
    const laid = { tile: tileOf(face), rotation: rotationOf(face), ...squareAt(squareOf(move)) };
    beats.push({ type: "place", seat: position.turn, ...laid });
  }
  const before = [...position.tokens];
  play(position, move);
  position.tokens.forEach((spot, seat) => {
    if (spot !== before[seat]) beats.push({ type: "token", seat, ...squareAt(cellOf(spot)), point: pointOf(spot) });
  });
  return beats;
}

const isTurn = ({ type }: Beat) => type === "turn";

/** What follows the first `heard` beats, less the turns that are over: a client would try to play them. */
export function restOf(story: readonly Beat[], heard: number): Beat[] {
  const latest = story.findLast(isTurn);
  return story.slice(heard).filter((beat) => beat.type !== "turn" || beat.first || beat === latest);
}

/** How things stand, for a late arrival: the players, who is out, the turn, every tile and every token. */
export function summaryOf(story: readonly Beat[]): Beat[] {
  const all = (type: Beat["type"]) => story.filter((beat) => beat.type === type);
  return [
    ...story.filter((beat) => beat.type === "turn" && beat.first),
    ...all("eliminated"),
    ...all("turn").slice(-1),
    ...all("place"),
    ...new Map(all("token").map((token) => [token.seat, token])).values(),
  ];
}
