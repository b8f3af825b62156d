import { PROTOCOL } from "../limits.ts";
import type { MatchEvent, State } from "../protocol.ts";
import { remembering } from "../remembering.ts";
import { resultOf } from "./course.ts";
import { jsonOf } from "./json.ts";
import { seatsOf } from "./record.ts";
import { type Match, personOf, phaseOf, seatOf, seatOnTurn, type Table } from "./table.ts";

/** Who is looking: a person, who may have done without the legal moves, or null for a watcher. */
export type Viewer = { id: string; legal: boolean } | null;

export interface Moment {
  now: number;
  watchers: number;
  /** The index from which the log is wanted. */
  from: number;
}

const json = JSON.stringify;

/**
 * Gives the text of the `state` message for each viewer. What they all see is serialised once, and so is the
 * whole of a watcher's message, however many there are. Tests hold the text to the schema.
 */
export function stateWriter(table: Table, { now, watchers, from }: Moment): (viewer: Viewer) => string {
  const { id, game, listed, settings, match } = table;
  const shared =
    `"type":"state","protocol":${PROTOCOL},"now":${now},` +
    `"table":{"id":${json(id)},"game":${json(game.id)},"listed":${listed},"settings":${jsonOf(settings)}},` +
    `"phase":"${phaseOf(table)}","startsAt":${table.startsAt},` +
    `"people":${peopleText(table.standings)(table.people)},"watchers":${watchers}`;
  const writeMatch = match && matchWriter(table, match, from);

  const write = (viewer: Viewer) => {
    const person = viewer && personOf(table, viewer.id);
    const seat = person ? seatOf(table, person.id) : null;
    const you = person ? `{"id":${json(person.id)},"seat":${seat}}` : null;
    return `{${shared},"you":${you},"match":${writeMatch ? writeMatch(seat, viewer?.legal ?? false) : null}}`;
  };
  let forWatchers: string | undefined;
  return (viewer) => {
    if (viewer) return write(viewer);
    forWatchers ??= write(null);
    return forWatchers;
  };
}

const peopleText = remembering(
  new WeakMap<object, (people: Table["people"]) => string>(),
  (standings: Table["standings"]) =>
    remembering(new WeakMap<object, string>(), (people: Table["people"]) =>
      json(
        people.map(({ id, name, away }): State["people"][number] => {
          const standing = standings.findLast((each) => each.id === id);
          return { id, name, present: away === null, played: standing?.played ?? 0, won: standing?.won ?? 0 };
        }),
      ),
    ),
);

function matchWriter(table: Table, match: Match, from: number): (seat: number | null, legal: boolean) => string {
  const { game } = table;
  const { course, turn } = match;
  const onTurn = seatOnTurn(table);
  const shared =
    `"number":${match.number},"seats":${json(seatsOf(game, match))},"result":${json(resultOf(game, course))},` +
    `"log":{"from":${from},"events":${json(course.events.slice(from).map(withoutSecrets))}}`;
  const clock = turn && `"id":${turn.id},"seat":${onTurn},"startedAt":${turn.startedAt},"deadline":${turn.deadline}`;

  const forPlayerOnTurn = (legal: boolean) => {
    if (turn?.held) return `,"held":${json(game.writeMove(turn.held.move))}`;
    return legal ? `,"legal":${json(game.legal(course.position).map(game.writeMove))}` : "";
  };
  return (seat, legal) => {
    const turnText = clock && `{${clock}${seat === onTurn ? forPlayerOnTurn(legal) : ""}}`;
    return `{${shared},"turn":${turnText},"view":${json(game.view(course.position, seat))}}`;
  };
}

function withoutSecrets(event: MatchEvent): MatchEvent {
  if (event.type !== "move") return event;
  const { type, at, seat, move, auto } = event;
  return { type, at, seat, move, auto };
}
