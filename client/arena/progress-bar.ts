import { printable } from "../../engine/name.ts";

const BAR = 24;
const REDRAW_MS = 100;
const STDERR_LINES_EACH = 20;
const LONGEST_LINE = 200;

/** What is shown on stderr while matches are played: a bar, or a line for each tenth where there is no terminal. */
export class ProgressBar {
  played = 0;
  readonly #matches: number;
  readonly #startedAt = performance.now();
  readonly #programs = new Map<string, { shown: number; unfinished: string }>();
  #drawnAt = -Infinity;

  constructor(matches: number) {
    this.#matches = matches;
    this.#draw();
  }

  addMatch(): void {
    const tenth = () => Math.floor((10 * this.played) / this.#matches);
    const before = tenth();
    this.played++;
    if (!process.stderr.isTTY && tenth() > before) process.stderr.write(`${this.#line()}\n`);
    if (performance.now() - this.#drawnAt > REDRAW_MS) this.#draw();
  }

  /** Shows the start of what a program prints on stderr, under its name. */
  addStderr(name: string, text: string): void {
    const program = this.#programs.get(name) ?? { shown: 0, unfinished: "" };
    this.#programs.set(name, program);
    if (program.shown > STDERR_LINES_EACH) return;
    const lines = (program.unfinished + text).split("\n");
    program.unfinished = lines.pop()?.slice(0, LONGEST_LINE) ?? "";
    this.clear();
    for (const line of lines.slice(0, STDERR_LINES_EACH + 1 - program.shown)) {
      const shown = ++program.shown > STDERR_LINES_EACH ? "(No more of its stderr is shown.)" : line;
      process.stderr.write(`[${name}] ${printable(shown.slice(0, LONGEST_LINE).replaceAll("\t", "  "))}\n`);
    }
    this.#draw();
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  }

  #draw(): void {
    if (!process.stderr.isTTY) return;
    this.#drawnAt = performance.now();
    this.clear();
    process.stderr.write(this.#line().slice(0, (process.stderr.columns || 80) - 1));
  }

  #line(): string {
    const share = this.played / this.#matches;
    const bar = "█".repeat(Math.floor(share * BAR)).padEnd(BAR, "░");
    const seconds = Math.ceil(((performance.now() - this.#startedAt) / 1000) * (1 / share - 1));
    const left = seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
    return `${bar} ${this.played} of ${this.#matches} matches${share > 0 && share < 1 ? `, about ${left} left` : ""}`;
  }
}
