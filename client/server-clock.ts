const SAMPLES = 8;
/** The device's two clocks part by this much only if it has slept, or its time has been set. */
const JUMP_MS = 2000;

/**
 * The server's time, from the times that its messages carry. A message can only be late, so the earliest of the last
 * few is the best. It runs on the device's steady clock, which nobody can set.
 */
export class ServerClock {
  #offsets: number[] = [];
  #wallOffset = Date.now() - performance.now();

  now(): number {
    return performance.now() + (this.#offsets.length > 0 ? Math.max(...this.#offsets) : this.#wallOffset);
  }

  hear(serverTime: number): void {
    this.#offsets = [...this.#offsets, serverTime - performance.now()].slice(-SAMPLES);
    this.#wallOffset = Date.now() - performance.now();
  }

  /** The steady clock may have stood still since the server was last heard, as it does on some devices in sleep. */
  get isInDoubt(): boolean {
    return Date.now() - performance.now() - this.#wallOffset > JUMP_MS;
  }
}
