import { type Move, NOBODY } from "../game.ts";
import { announce } from "./countdown.ts";
import { afterDepartures, afterMove, begin, type Course, type Departure } from "./course.ts";
import { change, type Step } from "./effects.ts";
import { endMatch } from "./ending.ts";
import { type Match, personOf, presentAt, type RunningMatch, seatOnTurn } from "./table.ts";

export function startMatch(step: Step): void {
  const { table, now, random } = step;
  const { game } = table;
  const seats = game.seat(presentAt(table), table.settings.maxPlayers, random).map(({ id, name }) => ({ id, name }));
  const course = begin(game, seats.length, game.deal(seats.length, random));
  step.told = 0;
  change(step, { streak: table.streak + 1 });
  startTurn(step, { number: (table.match?.number ?? 0) + 1, seats, startedAt: now, course, turn: null });
  announce(step);
}

/** Somebody whom an outage cut off has until the end of their grace, however short the clock. */
function startTurn(step: Step, match: Match): void {
  const { table, now } = step;
  const away = personOf(table, match.seats[table.game.turn(match.course.position)].id)?.away;
  const deadline = Math.max(now + table.settings.turnMs, away?.outage ? away.until : 0);
  const id = table.turns + 1;
  change(step, { turns: id, match: { ...match, turn: { id, startedAt: now, deadline, held: null } } });
}

export function playMove(step: Step, match: RunningMatch, made: { move: Move; drew?: number }, auto: boolean): void {
  const course = afterMove(step.table.game, match.course, { move: made.move, drew: made.drew, auto, at: step.now });
  goOn(step, match, course, true);
  announce(step);
}

/** Puts players out together. The last one left can't win in their absence, so they go out with the rest. */
export function putOut(step: Step, match: RunningMatch, departures: readonly Departure[]): void {
  const { table, now } = step;
  const left = [...match.seats.keys()].filter(
    (seat) =>
      table.game.status(match.course.position, seat) !== "out" && !departures.some((each) => each.seat === seat),
  );
  const absent = left.length === 1 && personOf(table, match.seats[left[0]].id)?.away !== null;
  const all: readonly Departure[] = absent ? [...departures, { seat: left[0], reason: "left" }] : departures;
  const course = afterDepartures(table.game, match.course, all, now);
  goOn(step, match, course, table.game.turn(course.position) !== seatOnTurn(table));
}

function goOn(step: Step, match: RunningMatch, course: Course, turnIsOver: boolean): void {
  if (step.table.game.turn(course.position) === NOBODY) endMatch(step, { ...match, course, turn: null });
  else if (turnIsOver) startTurn(step, { ...match, course });
  else change(step, { match: { ...match, course } });
}
