import { LIMITS } from "../engine/limits.ts";

/**
 * Counts events in a sliding window. It lives in memory alone: an object is put away only after a quiet spell as
 * long as the window.
 */
export class Allowance {
  readonly #most: number;
  readonly #times: number[] = [];

  constructor(most: number) {
    this.#most = most;
  }

  /** Counts one more, and says whether that is within the limit. */
  spend(now: number): boolean {
    while (this.#times.length > 0 && this.#times[0] <= now - LIMITS.windowMs) this.#times.shift();
    return this.#times.push(now) <= this.#most;
  }
}
