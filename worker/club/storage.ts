import { CLUB_FORMAT, type Club, dueAt, expiresAt } from "../../engine/club/club.ts";
import { type Effect, tableRows } from "../../engine/club/effects.ts";
import type { Outcome } from "../../engine/club/step.ts";
import type { ClubMatch, EventInfo, PairingInfo, StandingInfo } from "../../engine/protocol/clubs.ts";
import { DAY } from "../../engine/protocol/limits.ts";
import { LaterFormat } from "../faults.ts";
import { addRows, MeteredStorage, NO_USAGE } from "../meter.ts";

/** No table has an index, each entry of which would be billed as another row. The format in `current` is for them all. */
const SCHEMA = [
  "CREATE TABLE current (one INTEGER PRIMARY KEY, format INTEGER NOT NULL, data TEXT NOT NULL)",
  "CREATE TABLE events (number INTEGER PRIMARY KEY, data TEXT NOT NULL)",
  "CREATE TABLE seasons (number INTEGER PRIMARY KEY, data TEXT NOT NULL)",
  "CREATE TABLE pairings (event INTEGER, number INTEGER, data TEXT NOT NULL, PRIMARY KEY (event, number)) WITHOUT ROWID",
  "CREATE TABLE matches (number INTEGER PRIMARY KEY, summary TEXT NOT NULL, record TEXT NOT NULL)",
  "CREATE TABLE results (member TEXT, match INTEGER, data TEXT NOT NULL, PRIMARY KEY (member, match)) WITHOUT ROWID",
  "INSERT INTO current VALUES (1, 0, '')",
];

/** A round-robin of the most members has 8,128 pairings. Only a ladder can have more. */
const MOST = { pairings: 10_000, matches: 1000, events: 100, recordsInPage: 200 };

/** A club's rows and its alarm: one row for the club as it is now, and its history, a row for each thing in it. */
export class ClubStorage {
  club: Club | null = null;
  usage = NO_USAGE;

  readonly #storage: MeteredStorage;

  constructor(storage: DurableObjectStorage, alarm: number | null) {
    this.#storage = new MeteredStorage(storage, alarm);
    if (!this.#storage.has("current")) return;
    const [{ format, data }] = this.#storage.sql<{ format: number; data: string }>("SELECT format, data FROM current");
    if (format > CLUB_FORMAT) throw new LaterFormat("club", format, CLUB_FORMAT);
    ({ club: this.club, usage: this.usage } = JSON.parse(data));
  }

  /** The club's own rows count toward its allowance if `metered`. Its tables have decided that for theirs. */
  commit({ club, effects }: Outcome, now: number, metered: boolean): void {
    const storage = this.#storage;
    const wanted = Math.min(dueAt(club), Math.max(expiresAt(club), now + DAY));
    const alarm = storage.alarm !== null && storage.alarm > now && storage.alarm <= wanted ? storage.alarm : wanted;
    const usageAfter = (rows: number) => addRows(this.usage, tableRows(effects) + (metered ? rows : 0), now);
    if (club !== this.club) {
      storage.transaction(() => {
        if (!this.club) for (const statement of SCHEMA) storage.sql(statement);
        for (const effect of effects) this.#addToHistory(effect);
        const usage = usageAfter(storage.rows + 1 + Number(alarm !== storage.alarm));
        storage.sql(
          "UPDATE current SET format = ?, data = ? WHERE one = 1",
          CLUB_FORMAT,
          JSON.stringify({ club, usage }),
        );
      });
    }
    storage.setAlarm(alarm);
    this.usage = usageAfter(storage.takeRows());
    this.club = club;
  }

  onAlarm(next: number | null): void {
    this.#storage.alarm = next;
  }

  /** Those that have ended, the newest first, without their pairings. */
  events(most = MOST.events): EventInfo[] {
    return this.#read("SELECT data FROM events ORDER BY number DESC LIMIT ?", most);
  }

  event(number: number): EventInfo | undefined {
    return this.#read<EventInfo>("SELECT data FROM events WHERE number = ?", number)[0];
  }

  /** Those that have been decided, in order. */
  pairings(event: number, most = MOST.pairings): PairingInfo[] {
    return this.#read<PairingInfo>(
      "SELECT data FROM pairings WHERE event = ? ORDER BY number DESC LIMIT ?",
      event,
      most,
    ).reverse();
  }

  /** The final standings of each season that has ended, in order. */
  seasons(): StandingInfo[][] {
    return this.#read("SELECT data FROM seasons ORDER BY number");
  }

  matchesOf(member: string): ClubMatch[] {
    return this.#read("SELECT data FROM results WHERE member = ? ORDER BY match DESC LIMIT ?", member, MOST.matches);
  }

  record(number: number): string | undefined {
    return this.#storage.sql<{ record: string }>("SELECT record FROM matches WHERE number = ?", number)[0]?.record;
  }

  /** A page of matches, each as the JSON of its summary with its `record`. */
  matchesAfter(number: number): string[] {
    const query =
      "SELECT json_set(summary, '$.record', json(record)) AS data FROM matches WHERE number > ? ORDER BY number LIMIT ?";
    return this.#storage.sql<{ data: string }>(query, number, MOST.recordsInPage).map(({ data }) => data);
  }

  erase(): void {
    this.club = null;
    this.#storage.erase();
  }

  #addToHistory(effect: Effect): void {
    const insert = (table: string, ...values: (string | number | object)[]) =>
      this.#storage.sql(
        `INSERT INTO ${table} VALUES (${values.map(() => "?")})`,
        ...values.map((value) => (typeof value === "object" ? JSON.stringify(value) : value)),
      );
    if (effect.type === "event") insert("events", effect.event.number, effect.event);
    else if (effect.type === "season") insert("seasons", effect.number, effect.standings);
    else if (effect.type === "pairing") insert("pairings", effect.event, effect.pairing.number, effect.pairing);
    else if (effect.type === "match") {
      const { summary, record } = effect;
      insert("matches", summary.number, summary, record);
      for (const { id } of summary.players) insert("results", id, summary.number, summary);
    }
  }

  #read<Each>(query: string, ...values: SqlStorageValue[]): Each[] {
    return this.#storage.sql<{ data: string }>(query, ...values).map(({ data }) => JSON.parse(data));
  }
}
