import { isDeepStrictEqual } from "node:util";
import type { Match, State } from "../../engine/protocol.ts";
import { grid } from "../../engine/tiles/paths.ts";
import { HAND_SIZE } from "../../engine/tiles/position.ts";
import type { TilesView } from "../../engine/tiles/view.ts";
import type { ClassicMove, Message } from "./messages.ts";
import { type Beat, restOf, storyOf, summaryOf } from "./story.ts";

/** All that one classic client has been told. */
export interface Told {
  /** The name that it has for each other person, by their id at the table. */
  names: ReadonlyMap<string, string>;
  countdown: boolean;
  match: { number: number; seats: string[]; story: Beat[]; over: boolean } | null;
  hand: readonly number[];
  /** It has had no state yet. */
  newcomer: boolean;
}

export const NOTHING_TOLD: Told = { names: new Map(), countdown: false, match: null, hand: [], newcomer: true };

export interface Cast {
  /** The client's own id at the table. */
  me: string;
  /** A person's classic id. */
  idOf(person: string): number;
  /** Whether this is a client of the bridge. One who is off the table is on their way back, and has not left. */
  isConnected(person: string): boolean;
}

/** What the translation needs of a match. A record will do, with no hand. */
export type Scene = Pick<Match, "number" | "seats" | "log" | "result"> & { view: Pick<TilesView, "hand"> };

export type Outlook = Pick<State, "people" | "phase"> & { match: Scene | null };

/** The messages that bring a client from what it has been told to this state, however much lies between. */
export function translate(told: Told, outlook: Outlook, cast: Cast): { told: Told; messages: Message[] } {
  const { people, phase, match } = outlook;
  const seats = match?.seats.map(({ id }) => id) ?? [];
  const story = match ? storyOf(seats.length, match.log.events) : [];
  const goesOn = match !== null && continues(told, match.number, seats, story);
  const late = told.newcomer && !seats.includes(cast.me);
  const starts = match !== null && !goesOn && !late;
  const beats = late ? summaryOf(story) : restOf(story, goesOn ? (told.match?.story.length ?? 0) : 0);

  const named = (match?.seats ?? []).filter((_, seat) => beats.some((beat) => beat.seat === seat));
  const names = new Map(told.names);
  // The welcome waits for a state: from then on, the original's tester allows 0.4 s to hear of everybody else.
  const messages: Message[] = told.newcomer ? [{ type: "welcome", id: cast.idOf(cast.me) }] : [];
  messages.push(...introduce(names, [...people, ...named], cast, starts));
  if (starts) messages.push({ type: "start" });
  const hand = starts ? [] : [...told.hand];
  if (match) messages.push(...narrate(beats, seats, hand, match.view.hand ?? [], cast));
  for (const person of names.keys()) {
    if (people.some(({ id }) => id === person) || cast.isConnected(person)) continue;
    names.delete(person);
    messages.push({ type: "left", id: cast.idOf(person) });
  }
  const countdown = phase === "countdown";
  if (countdown && (starts || !told.countdown)) messages.push({ type: "countdown" });

  const heard = match && { number: match.number, seats, story, over: match.result !== null };
  return { told: { names, countdown, match: heard, hand, newcomer: false }, messages };
}

/** The number alone won't do: a server that has lost its data counts from 1 again. */
const continues = ({ match }: Told, number: number, seats: string[], story: Beat[]): boolean =>
  match?.number === number &&
  isDeepStrictEqual([match.seats, match.story], [seats, story.slice(0, match.story.length)]);

/** What the client calls its own player. */
const OWN_NAME = "Me!";

/**
 * The client lists a match's players by name, and strikes them off by name. So no two may share one, and a name
 * may change only as a match starts. It adds to `names`.
 */
function introduce(
  names: Map<string, string>,
  people: readonly { id: string; name: string }[],
  { me, idOf }: Cast,
  mayRename: boolean,
): Message[] {
  const messages: Message[] = [];
  const seen = new Set([me]);
  for (const { id: person, name: wanted } of people) {
    const id = idOf(person);
    const known = names.get(person);
    if (seen.has(person) || (known !== undefined && !mayRename)) continue;
    seen.add(person);
    names.delete(person);
    const taken = [OWN_NAME, ...names.values()];
    let name = wanted;
    while (taken.includes(name)) name += ` (${id})`;
    names.set(person, name);
    if (name !== known) messages.push({ type: "joined", id, name });
  }
  return messages;
}

/**
 * The beats as messages, with the client's own draws among them. It changes `hand`. The log doesn't say what was
 * drawn, so after a gap each tile is dealt in the order in which it is needed: to be played, or to be in `finalHand`.
 */
function narrate(beats: Beat[], seats: string[], hand: number[], finalHand: number[], { me, idOf }: Cast): Message[] {
  const mine = seats.indexOf(me);
  const needed = beats.flatMap((beat) => (beat.type === "place" && beat.seat === mine ? [beat.tile] : []));
  needed.push(...finalHand);
  for (const tile of hand) takeOut(needed, tile);
  const refill = (): Message[] => {
    const drawn = needed.splice(0, HAND_SIZE - hand.length);
    hand.push(...drawn);
    return drawn.map((tile) => ({ type: "draw", tile }));
  };

  const messages = refill();
  for (const { seat, ...beat } of beats) {
    const id = idOf(seats[seat]);
    if (beat.type === "place" && seat === mine) takeOut(hand, beat.tile);
    if (beat.type === "draw") messages.push(...refill());
    else messages.push(beat.type === "turn" ? { type: "turn", id } : { ...beat, id });
  }
  return messages;
}

function takeOut(tiles: number[], tile: number): void {
  if (tiles.includes(tile)) tiles.splice(tiles.indexOf(tile), 1);
}

/** A client's move as the table writes it, or null if it is off the board. */
export function writeClassicMove(move: ClassicMove): string | null {
  const cell = grid.at(move.x, move.y);
  if (cell < 0) return null;
  const square = grid.name(cell);
  return move.type === "place" ? `place ${square} ${move.tile} ${move.rotation}` : `enter ${square} ${move.point}`;
}
