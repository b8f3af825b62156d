/** One person's list. It is never changed: each function gives a new one, or the very same if there is no news. */
import { LIMITS } from "../protocol/limits.ts";
import type { FinishedMatch, ListChange, ListedClub, OpenTable, PersonList } from "../protocol/lists.ts";
import type { Notice } from "../table/table.ts";

/** Raise this with any change to `List`, and go on reading every earlier format. */
export const LIST_FORMAT = 1;

/** The last that was heard from a table. Even with nothing open, it is kept until any earlier notice has expired. */
type Heard = Pick<Notice, "table" | "version" | "open">;

export interface List {
  /** It was erased on request. This is all that is kept, so that a table's late notice can't bring it back. */
  forgotten: boolean;
  name: string | null;
  clubs: readonly ListedClub[];
  heard: readonly Heard[];
  finished: readonly FinishedMatch[];
}

export const EMPTY_LIST: List = { forgotten: false, name: null, clubs: [], heard: [], finished: [] };
export const FORGOTTEN_LIST: List = { ...EMPTY_LIST, forgotten: true };

const ifChanged = (before: List, after: List) => (JSON.stringify(before) === JSON.stringify(after) ? before : after);

/** Notices may come twice, and in any order. */
export function withNotice(list: List, { table, version, open, finished }: Notice, now: number): List {
  if (list.forgotten) return list;
  const isLate = list.heard.some((each) => each.table === table && each.version >= version);
  const heard = isLate ? list.heard : [{ table, version, open }, ...list.heard.filter((each) => each.table !== table)];
  const isNew = ({ number, endedAt }: FinishedMatch) =>
    !list.finished.some((each) => each.table === table && each.number === number && each.endedAt === endedAt);
  return ifChanged(list, {
    ...list,
    heard: heard
      .filter((each) => now < each.version + LIMITS.keepMs)
      .map((each) => (each.open && now >= each.open.keptUntil ? { ...each, open: null } : each))
      .sort((a, b) => byUrgency(a.open, b.open))
      .slice(0, LIMITS.tablesInList),
    finished: [...finished.filter(isNew), ...list.finished]
      .filter(({ keptUntil }) => now < keptUntil)
      .sort((a, b) => b.endedAt - a.endedAt)
      .slice(0, LIMITS.finishedInList),
  });
}

export const withoutTable = (list: List, table: string): List =>
  ifChanged(list, {
    ...list,
    heard: list.heard.filter((each) => each.table !== table),
    finished: list.finished.filter((each) => each.table !== table),
  });

export function withChange(list: List, { name, clubs = [], dropClubs = [], reopen }: ListChange): List {
  if (list.forgotten && !reopen) return list;
  const given = new Map(clubs.map((club) => [club.id, club]));
  const added = [...given.values()].filter(({ id }) => !list.clubs.some((each) => each.id === id));
  return ifChanged(list, {
    ...list,
    forgotten: false,
    name: name ?? list.name,
    clubs: [...added, ...list.clubs.map((club) => given.get(club.id) ?? club)]
      .filter(({ id }) => !dropClubs.includes(id))
      .slice(0, LIMITS.clubsInList),
  });
}

export const isOwnTurn = ({ turn, seat }: OpenTable): boolean => turn !== null && turn.seat === seat;

/** Their turns by deadline; then other matches, and then waits, the latest first. A full list loses its last. */
function byUrgency(one: OpenTable | null, other: OpenTable | null): number {
  const group = (open: OpenTable | null) => (!open ? 3 : isOwnTurn(open) ? 0 : open.match !== null ? 1 : 2);
  const within = (open: OpenTable | null) =>
    open?.turn && isOwnTurn(open) ? open.turn.deadline : -(open?.changedAt ?? 0);
  return group(one) - group(other) || within(one) - within(other);
}

export const viewOf = ({ forgotten, name, clubs, heard, finished }: List, id: string, now: number): PersonList => ({
  id,
  now,
  forgotten,
  name,
  clubs: [...clubs],
  tables: heard.flatMap(({ open }) => (open && now < open.keptUntil ? [open] : [])),
  finished: finished.filter(({ keptUntil }) => now < keptUntil),
});
