import type { Game } from "../game.ts";
import type { MatchRecord, Seat } from "../protocol.ts";
import type { Match, Table } from "./table.ts";

export const RECORD_FORMAT = 1;

export const seatsOf = (game: Game, { seats, course }: Pick<Match, "seats" | "course">): Seat[] =>
  seats.map(({ id, name }, seat) => ({ id, name, out: game.status(course.position, seat) === "out" }));

/** A finished match, with every chance outcome, so that the rules alone can replay it. */
export const makeRecord = (
  { id, game, settings }: Pick<Table, "id" | "game" | "settings">,
  match: Omit<Match, "turn">,
  endedAt: number,
): MatchRecord => ({
  format: RECORD_FORMAT,
  game: game.id,
  table: id,
  number: match.number,
  settings,
  seats: seatsOf(game, match),
  startedAt: match.startedAt,
  endedAt,
  setup: match.course.setup,
  events: [...match.course.events],
  result: game.result(match.course.position),
});
