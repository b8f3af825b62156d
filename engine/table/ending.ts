import { LIMITS } from "../limits.ts";
import { change, refusal, type Step } from "./effects.ts";
import { makeRecord } from "./record.ts";
import { type Match, type Person, personOf, type Standing, type Table } from "./table.ts";

const IDLE_MOVES = 3;

/** Records and counts a match that is over, unseats whoever sat idle, and turns the line. */
export function endMatch(step: Step, match: Match): void {
  const { table, now } = step;
  const idlers = match.seats.filter(({ id }, seat) => personOf(table, id) && wasIdle(match, seat)).map(({ id }) => id);
  for (const person of idlers) {
    const message = refusal("idle", "The clock made your last moves, so you are watching now. Join again to play.");
    step.effects.push({ type: "unseated", person, message });
  }
  change(step, { match, people: turnLine(table.people, match).filter(({ id }) => !idlers.includes(id)) });
  if (!match.course.events.some(({ type }) => type === "move")) return;
  const record = makeRecord(table, match, now);
  step.effects.push({ type: "record", record });
  change(step, { recorded: table.recorded + 1, standings: count(step.table, match, record.result.winner) });
}

export function wasIdle({ course }: Match, seat: number): boolean {
  const byClock = course.events
    .filter((event) => event.type === "move")
    .filter((move) => move.seat === seat)
    .map(({ auto }) => auto);
  return byClock.length > 0 && byClock.slice(-IDLE_MOVES).every(Boolean);
}

/** The players go to the back in seat order, but with seat 0 last, so that the seats turn from match to match. */
function turnLine(people: readonly Person[], { seats }: Match): Person[] {
  const order = [...seats.slice(1), seats[0]].map(({ id }) => id);
  return people.toSorted((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
}

function count(table: Table, { seats }: Match, winner: number | null): Standing[] {
  const players = seats.map(({ id }, seat) => {
    const { played = 0, won = 0 } = table.standings.find((standing) => standing.id === id) ?? {};
    return { id, played: played + 1, won: won + (seat === winner ? 1 : 0) };
  });
  const standings = [...table.standings.filter(({ id }) => !seats.some((seat) => seat.id === id)), ...players];
  while (standings.length > LIMITS.standings) {
    standings.splice(
      standings.findIndex(({ id }) => !personOf(table, id)),
      1,
    );
  }
  return standings;
}
