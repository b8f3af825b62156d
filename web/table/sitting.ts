import { type ApiError, readTable, socketAddress } from "../../client/api.ts";
import { Connection } from "../../client/connection.ts";
import type { Refusal, State } from "../../engine/protocol.ts";
import { isByClock } from "../match/words.ts";
import { madeUpName, newKey, ownId, ownKey, ownName } from "../visitor/identity.ts";
import type { Stored } from "../visitor/stored.ts";
import { amend, type Visit, visitTo } from "../visitor/visit.ts";

const TOO_LATE = "That move came too late: the turn had passed.";

/** This tab's time at one table: its connection, whether it plays or watches, and what the server last said. */
export class Sitting {
  state: State | null = null;
  /** Why there is no state yet, if that is known. */
  fault: ApiError | null = null;
  /** Something that the visitor should be told. */
  news: string | null = null;
  /** The move that has been made and not yet played. */
  pending: { turn: number; move: string } | null = null;
  /** Why the last move was not played, and whether it had been typed. */
  refusal: { why: string; typed: boolean } | null = null;
  connection: Connection;

  readonly visit: Stored<Visit>;
  readonly #table: string;
  readonly #changed: () => void;

  constructor(table: string, changed: () => void) {
    this.visit = visitTo(table);
    this.#table = table;
    this.#changed = changed;
    this.connection = this.#connect();
  }

  get name(): string {
    return this.visit.value.guest?.name ?? ownName.value;
  }

  /** It has a seat without having asked for one, because another window of this browser has. */
  get isSecondWindow(): boolean {
    return Boolean(this.state?.you) && !this.visit.value.role;
  }

  play(): void {
    amend(this.visit, { role: "play" });
    this.#join();
    this.tell(null);
  }

  watch(): void {
    amend(this.visit, { role: "watch" });
    if (this.state?.you) this.connection.leave();
    this.tell(null);
  }

  /** Makes a second window a watcher or another person, and leaves the first window in its seat. */
  separate(role: "play" | "watch"): void {
    amend(this.visit, { role, guest: { key: newKey(), name: madeUpName() } });
    this.connection.close();
    this.state = null;
    this.connection = this.#connect();
    this.#changed();
  }

  rename(name: string): void {
    const { guest } = this.visit.value;
    if (guest) amend(this.visit, { guest: { ...guest, name } });
    else ownName.set(name);
    if (this.state?.you) this.#join();
    this.#changed();
  }

  move(turn: number, move: string): void {
    this.pending = { turn, move };
    this.connection.move(turn, move);
    this.refuse(null);
  }

  refuse(why: string | null, typed = false): void {
    this.refusal = why === null ? null : { why, typed };
    this.#changed();
  }

  /** For what is not kept while the line is down. */
  ask(what: "start" | "resign"): void {
    const sent = this.connection.status === "open" && this.connection[what]();
    this.tell(sent ? null : "That was not sent, because the connection was down. Please try again.");
  }

  tell(news: string | null): void {
    this.news = news;
    this.#changed();
  }

  #join(connection = this.connection): void {
    connection.join({ name: this.name, key: this.visit.value.guest?.key ?? ownKey.value, legal: false });
  }

  #connect(): Connection {
    const connection = new Connection({
      socket: socketAddress(location.origin, this.#table),
      onState: (state) => this.#see(state),
      onRefusal: (refusal) => this.#refused(refusal),
      onStatus: () => this.#changed(),
      onDrop: () => this.#dropped(),
    });
    if (this.visit.value.role === "play") this.#join(connection);
    return connection;
  }

  #see(state: State): void {
    const before = this.state;
    const { role, host, guest } = this.visit.value;
    const known = !before && !role && !state.you && state.people.find(({ id }) => id === ownId().value);
    if (known) return known.present ? this.#join() : this.play();
    if (state.you && !before?.you && !guest) ownId().set(state.you.id);
    if (before?.you && !state.you) amend(this.visit, { role: "watch" });
    if (state.match?.turn?.id !== before?.match?.turn?.id) this.#turnPassed(state);
    if (host && state.you && !state.match && state.phase === "countdown") this.connection.start();
    this.state = state;
    this.fault = null;
    this.#changed();
  }

  #turnPassed({ match, you }: State): void {
    const last = match?.log.events.findLast(({ type, seat }) => type === "move" && seat === you?.seat);
    this.refusal = this.pending && last && isByClock(last) ? { why: TOO_LATE, typed: false } : null;
    this.pending = null;
  }

  #refused({ code, message, turn }: Refusal): void {
    if (turn !== undefined) {
      if (turn === this.pending?.turn) this.pending = null;
      this.refuse(code === "stale_turn" ? TOO_LATE : message);
    } else if (code !== "cannot_start") {
      // A start is refused only when somebody else has just started the match, or left, and the page shows which.
      if (code === "table_full") amend(this.visit, { role: "watch" });
      this.tell(message);
    }
  }

  /** A socket that fails gives no reason, so the server is asked for one. */
  #dropped(): void {
    if (this.state) return;
    readTable(location.origin, this.#table).catch((fault: ApiError) => {
      if (fault.code === "not_found") this.connection.close();
      this.fault = fault;
      this.#changed();
    });
  }
}
