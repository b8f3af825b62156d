import { type Signal, signal } from "@preact/signals";
import { type ApiError, readTable, socketAddress } from "../../client/api.ts";
import { Connection, type ConnectionStatus } from "../../client/connection.ts";
import type { ErrorMessage, State } from "../../engine/protocol/schemas.ts";
import { isByClock } from "../components/match/words.ts";
import { madeUpName, newKey, ownId, ownKey, ownName, updateVisit, type Visit, visitTo } from "../storage.ts";

const TOO_LATE = "That move came too late: the turn had passed.";

/** This tab's time at one table: its connection, whether it plays or watches, and what the server last said. */
export class TableSession {
  readonly state = signal<State | null>(null);
  readonly status = signal<ConnectionStatus>("connecting");
  /** Why there is no state yet, if that is known. */
  readonly fault = signal<ApiError | null>(null);
  /** Something that the visitor should be told. */
  readonly news = signal<string | null>(null);
  /** The move that has been made and not yet played. */
  readonly pending = signal<{ turn: number; move: string } | null>(null);
  /** Why the last move was not played, and whether it had been typed. */
  readonly refusal = signal<{ why: string; typed: boolean } | null>(null);
  connection: Connection;

  readonly visit: Signal<Visit>;
  readonly #table: string;

  constructor(table: string) {
    this.visit = visitTo(table);
    this.#table = table;
    this.connection = this.#connect();
  }

  get name(): string {
    return this.visit.value.guest?.name ?? ownName.value;
  }

  /** It has a seat without having asked for one, because another window of this browser has. */
  get isSecondWindow(): boolean {
    return Boolean(this.state.value?.you) && !this.visit.value.role;
  }

  play(): void {
    updateVisit(this.visit, { role: "play" });
    this.#join();
    this.notify(null);
  }

  watch(): void {
    updateVisit(this.visit, { role: "watch" });
    if (this.state.value?.you) this.connection.leave();
    this.notify(null);
  }

  /** Makes a second window a watcher or another person, and leaves the first window in its seat. */
  separate(role: "play" | "watch"): void {
    updateVisit(this.visit, { role, guest: { key: newKey(), name: madeUpName() } });
    this.connection.close();
    this.state.value = null;
    this.connection = this.#connect();
  }

  rename(name: string): void {
    const { guest } = this.visit.value;
    if (guest) updateVisit(this.visit, { guest: { ...guest, name } });
    else ownName.value = name;
    if (this.state.value?.you) this.#join();
  }

  move(turn: number, move: string): void {
    this.pending.value = { turn, move };
    this.connection.move(turn, move);
    this.refuse(null);
  }

  refuse(why: string | null, typed = false): void {
    this.refusal.value = why === null ? null : { why, typed };
  }

  /** For what is not kept while the connection is down. */
  ask(what: "start" | "resign"): void {
    const sent = this.connection.status === "open" && this.connection[what]();
    this.notify(sent ? null : "That was not sent, because the connection was down. Please try again.");
  }

  notify(news: string | null): void {
    this.news.value = news;
  }

  #join(connection = this.connection): void {
    connection.join({ name: this.name, key: this.visit.value.guest?.key ?? ownKey.value, legal: false });
  }

  #connect(): Connection {
    const connection = new Connection({
      socket: socketAddress(location.origin, this.#table),
      onState: (state) => this.#see(state),
      onRefusal: (refusal) => this.#refused(refusal),
      onStatus: (status) => {
        this.status.value = status;
      },
      onDrop: () => this.#dropped(),
    });
    if (this.visit.value.role === "play") this.#join(connection);
    return connection;
  }

  #see(state: State): void {
    const before = this.state.value;
    const { role, host, guest } = this.visit.value;
    const known = !before && !role && !state.you && state.people.find(({ id }) => id === ownId().value);
    if (known) return known.present ? this.#join() : this.play();
    if (state.you && !before?.you && !guest) ownId().value = state.you.id;
    if (before?.you && !state.you) updateVisit(this.visit, { role: "watch" });
    if (state.match?.turn?.id !== before?.match?.turn?.id) this.#turnPassed(state);
    if (host && state.you && !state.match && state.phase === "countdown") this.connection.start();
    this.state.value = state;
    this.fault.value = null;
  }

  #turnPassed({ match, you }: State): void {
    const last = match?.log.events.findLast(({ type, seat }) => type === "move" && seat === you?.seat);
    this.refusal.value = this.pending.value && last && isByClock(last) ? { why: TOO_LATE, typed: false } : null;
    this.pending.value = null;
  }

  #refused({ code, message, turn }: ErrorMessage): void {
    if (turn !== undefined) {
      if (turn === this.pending.value?.turn) this.pending.value = null;
      this.refuse(code === "stale_turn" ? TOO_LATE : message);
    } else if (code !== "cannot_start") {
      // A start is refused only when somebody else has just started the match, or left, and the page shows which.
      if (code === "table_full") updateVisit(this.visit, { role: "watch" });
      this.notify(message);
    }
  }

  /** A socket that fails gives no reason, so the server is asked for one. */
  #dropped(): void {
    if (this.state.value) return;
    readTable(location.origin, this.#table).catch((fault: ApiError) => {
      if (fault.code === "not_found") this.connection.close();
      this.fault.value = fault;
    });
  }
}
