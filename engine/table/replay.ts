import { type Checked, ok, quote, refuse } from "../checked.ts";
import { type Game, NOBODY, readMove } from "../game.ts";
import type { MatchEvent, MoveEvent } from "../protocol.ts";
import { afterDepartures, afterMove, begin, type Course, type Departure } from "./course.ts";

/**
 * Plays a log again under the rules, and gives the course at the start and after each move or departure. It is
 * refused unless the rules give just the events that the log holds.
 */
export function replay<Position>(
  game: Game<Position>,
  seats: number,
  setup: unknown,
  events: readonly MatchEvent[],
): Checked<Course<Position>[]> {
  let course = begin(game, seats, setup);
  const courses = [course];
  while (course.events.length < events.length) {
    const done = course.events.length;
    const next = advance(game, course, events);
    if (!next.ok) return refuse(`${placeOf(events, done)}: ${next.error}`);
    course = next.value;
    for (let index = done + 1; index < course.events.length; index++) {
      const expected = describe(course.events[index]);
      const found = index < events.length ? describe(events[index]) : "nothing";
      if (found !== expected)
        return refuse(`${placeOf(events, index)}: the rules give ${expected}, but the log has ${found}.`);
    }
    courses.push(course);
  }
  return ok(courses);
}

function advance<Position>(
  game: Game<Position>,
  course: Course<Position>,
  events: readonly MatchEvent[],
): Checked<Course<Position>> {
  const event = events[course.events.length];
  if (game.turn(course.position) === NOBODY) return refuse("the match is already over.");
  if (event.type === "move") return replayMove(game, course, event);
  const departures: Departure[] = [];
  for (const each of events.slice(course.events.length)) {
    if (each.type !== "out" || (each.reason !== "left" && each.reason !== "resigned")) break;
    const { seat, reason } = each;
    if (game.status(course.position, seat) === "out" || departures.some((other) => other.seat === seat)) {
      return refuse(`seat ${seat} is already out.`);
    }
    if (each.at !== event.at) break;
    departures.push({ seat, reason });
  }
  if (departures.length === 0) return refuse(`the log has ${describe(event)}, which the rules do not give.`);
  return ok(afterDepartures(game, course, departures, event.at));
}

function replayMove<Position>(
  game: Game<Position>,
  course: Course<Position>,
  event: MoveEvent,
): Checked<Course<Position>> {
  const turn = game.turn(course.position);
  if (event.seat !== turn) return refuse(`seat ${event.seat} plays, but it is the turn of seat ${turn}.`);
  const move = readMove(game, course.position, event.move);
  if (!move.ok) return move;
  const draws = game.draws?.(move.value) ?? 0;
  const { drew = -1, auto, at } = event;
  if (draws > 0 && !(Number.isInteger(drew) && drew >= 0 && drew < draws)) {
    return refuse(`"drew" must be a whole number from 0 to ${draws - 1}.`);
  }
  return ok(afterMove(game, course, { move: move.value, drew: draws > 0 ? drew : undefined, auto, at }));
}

/** Where an event stands, counted in moves from 1, as a reader of the match would count. */
export function placeOf(events: readonly MatchEvent[], index: number): string {
  const movesBefore = events.slice(0, index).filter(({ type }) => type === "move").length;
  const event = events[index];
  if (event?.type === "move") return `Move ${movesBefore + 1} (${quote(event.move)})`;
  return movesBefore === 0 ? "Before move 1" : `After move ${movesBefore}`;
}

function describe(event: MatchEvent): string {
  if (event.type === "move") return `a move by seat ${event.seat}`;
  return event.type === "blocked" ? `seat ${event.seat} blocked` : `seat ${event.seat} out (${quote(event.reason)})`;
}
