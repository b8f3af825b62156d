import { type Checked, isObject, ok, quote, refuse } from "../checked.ts";
import type { Game, Result } from "../game.ts";
import { printable } from "../name.ts";
import type { MatchEvent, MatchRecord, Settings } from "../protocol.ts";
import { type Course, resultOf } from "./course.ts";
import { makeRecord, RECORD_FORMAT } from "./record.ts";
import { placeOf, replay } from "./replay.ts";
import { defaultSettings } from "./settings.ts";

export interface CheckedRecord {
  game: Game;
  /** As the server would have written it. */
  record: MatchRecord;
  /** The course at the start, and after each move or departure. */
  courses: Course[];
}

/** Checks parsed JSON by replaying it under the rules. What doesn't bear on the match, such as times, may be missing. */
export function checkRecord(value: unknown, games: readonly Game[]): Checked<CheckedRecord> {
  if (!isObject(value) || !("format" in value)) return refuse('This is not a record of a match: it has no "format".');
  if (typeof value.format !== "number")
    return refuse(`"format" must be a number without quotes, such as ${RECORD_FORMAT}.`);
  if (value.format > RECORD_FORMAT) {
    return refuse(
      `This record is in format ${value.format}, from a later Parlour. This one reads format ${RECORD_FORMAT}.`,
    );
  }
  if (value.format !== RECORD_FORMAT) return refuse(`There is no record format ${value.format}.`);
  const game = games.find(({ id }) => id === wordOf(value.game));
  if (!game)
    return refuse(`"game" is ${quote(textOf(value.game))}, not one of ${games.map(({ id }) => id).join(", ")}.`);

  const seats = readSeats(value.seats, game);
  if (!seats.ok) return seats;
  const setup = game.parseSetup(value.setup, seats.value.length);
  if (!setup.ok) return refuse(`The setup is wrong: ${setup.error}`);
  const events = readEvents(value.events, seats.value.length);
  if (!events.ok) return events;
  const { known, passedOver } = events.value;
  const courses = replay(game, seats.value.length, setup.value, known);
  if (!courses.ok) return refuse(courses.error + passedOver);

  const course = courses.value[courses.value.length - 1];
  const fault = resultFault(resultOf(game, course), value.result);
  if (fault) return refuse(`${placeOf(known, known.length)}: ${fault}${passedOver}`);
  const record = makeRecord(
    { id: textOf(value.table), game, settings: readSettings(value.settings, game) },
    { number: numberOf(value.number), seats: seats.value, startedAt: numberOf(value.startedAt), course },
    numberOf(value.endedAt),
  );
  return ok({ game, record, courses: courses.value });
}

const textOf = (value: unknown) =>
  typeof value === "string" ? printable(value.replace(/[\t\r\n]+/g, " ")).trim() : "";
const wordOf = (value: unknown) => textOf(value).toLowerCase();
const numberOf = (value: unknown) => (Number.isSafeInteger(value) ? (value as number) : 0);

function readSettings(value: unknown, game: Game): Settings {
  const settings = defaultSettings(game);
  for (const name of Object.keys(settings) as (keyof Settings)[]) {
    if (isObject(value) && name in value) settings[name] = numberOf(value[name]);
  }
  return settings;
}

function readSeats(value: unknown, game: Game): Checked<{ id: string; name: string }[]> {
  if (!Array.isArray(value) || value.length < game.minPlayers || value.length > game.maxPlayers) {
    return refuse(`"seats" must list ${game.minPlayers} to ${game.maxPlayers} players.`);
  }
  const wrong = value.findIndex((seat) => !isObject(seat));
  if (wrong >= 0) return refuse(`Seat ${wrong} must be an object, such as {"name": "Red"}.`);
  return ok(value.map(({ id, name }) => ({ id: textOf(id), name: textOf(name) || "Unnamed" })));
}

/**
 * Events of a type that this version doesn't know are passed over, as the protocol asks. But the type may be a slip,
 * so `passedOver` has a sentence on the first, to follow any refusal.
 */
function readEvents(value: unknown, seats: number): Checked<{ known: MatchEvent[]; passedOver: string }> {
  if (!Array.isArray(value)) return refuse('"events" must be a list.');
  const events: MatchEvent[] = [];
  let passedOver = "";
  for (const given of value) {
    const wrong = (what: string) => refuse(`${placeOf(events, events.length)}: the next event ${what}.`);
    if (!isObject(given) || typeof given.type !== "string") return wrong('has no "type"');
    const type = wordOf(given.type);
    if (type !== "move" && type !== "blocked" && type !== "out") {
      passedOver ||= ` ${placeOf(events, events.length)}, an event of the unknown type ${quote(given.type)} was passed over.`;
      continue;
    }
    const { seat, move, auto, drew } = given;
    if (typeof seat !== "number" || !Number.isInteger(seat) || seat < 0 || seat >= seats) {
      return wrong(`needs a "seat" from 0 to ${seats - 1}`);
    }
    const at = numberOf(given.at);
    if (type === "blocked") events.push({ type, at, seat });
    else if (type === "out") events.push({ type, at, seat, reason: wordOf(given.reason) });
    else if (typeof move !== "string") return wrong('has no "move"');
    else if (auto !== undefined && typeof auto !== "boolean") return wrong('has an "auto" that is not true or false');
    else events.push({ type, at, seat, move, auto: auto ?? false, drew: typeof drew === "number" ? drew : undefined });
  }
  return ok({ known: events, passedOver });
}

function resultFault(actual: Result | null, given: unknown): string | null {
  if (!actual) return "the record stops, but the match is not over.";
  if (isObject(given) && given.winner === actual.winner && wordOf(given.reason) === actual.reason) return null;
  return `the record's "result" is not what the rules give, which is ${JSON.stringify(actual)}.`;
}
