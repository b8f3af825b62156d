const SEATED_MS = 3000;
const WATCHING_MS = 25_000;
const ANSWER_MS = 3000;

/** Pings a connection at intervals, and says when a ping is followed by silence. */
export class Heartbeat {
  readonly #ping: () => void;
  readonly #stalled: () => void;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #awaiting = false;
  #pingedAt = Date.now();

  constructor(ping: () => void, stalled: () => void) {
    this.#ping = ping;
    this.#stalled = stalled;
  }

  /** Any frame shows that the connection is alive. But the server wants to hear too, so the pings keep their own time. */
  heard(seated: boolean): void {
    this.stop();
    const due = this.#pingedAt + (seated ? SEATED_MS : WATCHING_MS);
    this.#timer = setTimeout(() => this.beat(), Math.max(0, due - Date.now()));
  }

  beat(): void {
    if (this.#awaiting) return;
    this.stop();
    this.#awaiting = true;
    this.#pingedAt = Date.now();
    this.#timer = setTimeout(this.#stalled, ANSWER_MS);
    this.#ping();
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#awaiting = false;
  }
}
