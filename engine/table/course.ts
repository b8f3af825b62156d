import { type Game, type Move, NOBODY, type Result } from "../game.ts";
import type { MatchEvent, MoveEvent } from "../protocol.ts";

/**
 * A match as far as it has got, without people or clocks. The table, the arena and replay all move through one
 * by the functions here, so they log the same events. A course is never changed: each function gives a new one.
 */
export interface Course<Position = unknown> {
  seats: number;
  setup: unknown;
  events: readonly MatchEvent[];
  position: Position;
}

export interface Departure {
  seat: number;
  reason: "resigned" | "left";
}

export const begin = <Position>(game: Game<Position>, seats: number, setup: unknown): Course<Position> => ({
  seats,
  setup,
  events: [],
  position: game.start(setup),
});

export function afterMove<Position>(
  game: Game<Position>,
  course: Course<Position>,
  { move, drew, auto, at }: { move: Move; drew?: number; auto: boolean; at: number },
): Course<Position> {
  const event: MoveEvent = { type: "move", at, seat: game.turn(course.position), move: game.writeMove(move), auto };
  if (drew !== undefined) event.drew = drew;
  const position = game.copy(course.position);
  game.play(position, move, drew);
  const outs = changedTo("out", game, course, position, 0).map(
    (seat): MatchEvent => ({ type: "out", at, seat, reason: game.outReason ?? "out" }),
  );
  return { ...course, position, events: course.events.concat(event, outs, skips(game, course, position, at)) };
}

/** The players go out together. */
export function afterDepartures<Position>(
  game: Game<Position>,
  course: Course<Position>,
  departures: readonly Departure[],
  at: number,
): Course<Position> {
  const position = game.copy(course.position);
  game.remove(
    position,
    departures.map(({ seat }) => seat),
  );
  const outs = departures.map(({ seat, reason }): MatchEvent => ({ type: "out", at, seat, reason }));
  return { ...course, position, events: course.events.concat(outs, skips(game, course, position, at)) };
}

export const resultOf = (game: Game, { position }: Course): Result | null =>
  game.turn(position) === NOBODY ? game.result(position) : null;

const skips = (game: Game, before: Course, after: unknown, at: number): MatchEvent[] =>
  changedTo("blocked", game, before, after, game.turn(before.position) + 1).map((seat) => ({
    type: "blocked",
    at,
    seat,
  }));

/** The seats that have just come to have a status, going round the table from `first`. */
function changedTo(status: "out" | "blocked", game: Game, before: Course, after: unknown, first: number): number[] {
  const seats: number[] = [];
  for (let n = 0; n < before.seats; n++) {
    const seat = (first + n) % before.seats;
    if (game.status(after, seat) === status && game.status(before.position, seat) !== status) seats.push(seat);
  }
  return seats;
}
