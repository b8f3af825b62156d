import { trust } from "../../engine/checked.ts";
import type { Move } from "../../engine/game.ts";
import type { MatchEvent } from "../../engine/protocol.ts";
import { entryPointOf, isEntry, parseMove, squareOf } from "../../engine/tiles/moves.ts";
import { across, cellOf, EDGE, farEnd, makeSpot } from "../../engine/tiles/paths.ts";
import { copy, NONE, type Position } from "../../engine/tiles/position.ts";
import { play, status } from "../../engine/tiles/rules.ts";
import type { Stretch } from "./curves.ts";

const entrySpotOf = (entry: Move) => makeSpot(squareOf(entry), entryPointOf(entry));

/** The way from `start` to where the seat's token is now. */
function wayFrom(start: number, { board, tokens }: Position, seat: number): Stretch[] {
  const stretches: Stretch[] = [];
  for (let spot = start; spot !== tokens[seat] && spot !== EDGE && board[cellOf(spot)] !== NONE; ) {
    const end = farEnd(board[cellOf(spot)], spot);
    stretches.push([spot, end]);
    spot = across(end);
  }
  return stretches;
}

/** All the way that a seat's token has come. A view doesn't say where it entered, but the log does. */
export function trailOf(position: Position, events: readonly MatchEvent[], seat: number): Stretch[] {
  const entry = events
    .flatMap((event) => (event.type === "move" && event.seat === seat ? [trust(parseMove(event.move))] : []))
    .find(isEntry);
  return entry === undefined ? [] : wayFrom(entrySpotOf(entry), position, seat);
}

/** What a move would do to one token. */
export interface Journey {
  seat: number;
  way: Stretch[];
  end: number;
  fatal: boolean;
}

/** The journey of each token that a move by the seat on turn would set going. */
export function journeysAfter(position: Position, move: Move): Journey[] {
  const after = copy(position);
  play(after, move);
  return [...after.tokens].flatMap((end, seat) => {
    const start = position.tokens[seat];
    if (end === start) return [];
    const way = wayFrom(start === NONE ? entrySpotOf(move) : start, after, seat);
    return [{ seat, way, end, fatal: status(after, seat) === "out" }];
  });
}
