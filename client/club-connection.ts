import type { ClubMessage, ClubState, MemberMessage } from "../engine/protocol/clubs.ts";
import type { ErrorMessage } from "../engine/protocol/schemas.ts";
import { ServerClock } from "./server-clock.ts";
import { PersistentSocket, type SocketOptions } from "./socket.ts";

type Join = Omit<Extract<MemberMessage, { type: "join" }>, "type">;
export type Status = Extract<MemberMessage, { type: "status" }>["status"];

export interface ClubConnectionOptions extends SocketOptions {
  onState(state: ClubState): void;
  onRefusal?(refusal: ErrorMessage): void;
}

/** One club, over as many sockets as it takes. After a break, or a fault at the server, it joins again. */
export class ClubConnection {
  readonly #options: ClubConnectionOptions;
  readonly #socket: PersistentSocket<ClubMessage>;
  readonly #clock = new ServerClock();
  #identity: Join | null = null;
  /** A status that has been asked for, and not yet seen. */
  #status: Status | null = null;
  /** A socket is a watcher until its `join` is answered, and those states would only mislead. */
  #isJoining = false;
  #latest: ClubState | null = null;

  constructor(options: ClubConnectionOptions) {
    this.#options = options;
    this.#socket = new PersistentSocket({
      ...options,
      onOpen: () => this.#sendJoin(),
      onMessage: (message) => {
        if (message.type === "club") this.#stated(message);
        else if (message.type === "error") this.#refused(message);
      },
      // A round may start at any moment.
      isUrgent: () => Boolean(this.#latest?.you && this.#latest.event && this.#latest.event.phase !== "over"),
    });
  }

  /** The time on the server's clock. */
  now(): number {
    return this.#clock.now();
  }

  join(identity: Join): void {
    this.#identity = identity;
    this.#sendJoin();
  }

  setStatus(status: Status): void {
    this.#status = status;
    this.#socket.send({ type: "status", status });
  }

  /** Stays a member, but is not paired until it joins again. Says whether that was sent. */
  leave(): boolean {
    this.#identity = null;
    return this.#socket.send({ type: "leave" });
  }

  probe(): void {
    this.#socket.probe();
  }

  close(): void {
    this.#socket.close();
  }

  #sendJoin(): void {
    if (!this.#identity) return;
    this.#isJoining = true;
    this.#socket.send({ type: "join", ...this.#identity });
    if (this.#status) this.setStatus(this.#status);
  }

  #stated(state: ClubState): void {
    this.#clock.hear(state.now);
    this.#latest = state;
    if (this.#isJoining && !state.you) return;
    this.#isJoining = false;
    // A token is good once.
    if (this.#identity && state.you) this.#identity = { ...this.#identity, recovery: undefined };
    if (state.members.find(({ id }) => id === state.you?.id)?.status === this.#status) this.#status = null;
    this.#options.onState(state);
  }

  #refused(refusal: ErrorMessage): void {
    // A new socket sends everything again, after a wait that grows for as long as the fault lasts.
    if (refusal.code === "internal") return this.#socket.replace();
    this.#status = null;
    if (this.#isJoining || refusal.code === "removed" || refusal.code === "replaced") this.#identity = null;
    this.#options.onRefusal?.(refusal);
    if (!this.#isJoining) return;
    this.#isJoining = false;
    if (this.#latest) this.#options.onState(this.#latest);
  }
}
