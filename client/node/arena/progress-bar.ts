import { MultiBar, type Params, type SingleBar } from "cli-progress";
import { printable } from "../../../engine/protocol/name.ts";

const STDERR_LINES_EACH = 20;
const LONGEST_LINE = 200;

function describe({ value, total, startTime }: Pick<Params, "value" | "total" | "startTime">): string {
  const progress = value / total;
  const bar = "█".repeat(Math.floor(progress * 24)).padEnd(24, "░");
  const seconds = Math.ceil(((Date.now() - startTime) / 1000) * (1 / progress - 1));
  const left = seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
  return `${bar} ${value} of ${total} matches${value > 0 && value < total ? `, about ${left} left` : ""}`;
}

/** What is shown on stderr while matches are played: a bar, or a line for each tenth where there is no terminal. */
export class ProgressBar {
  played = 0;
  readonly #bars = new MultiBar({ format: (_, params) => describe(params), linewrap: true, clearOnComplete: true });
  readonly #bar: SingleBar;
  readonly #total: number;
  readonly #startTime = Date.now();
  readonly #programs = new Map<string, { shown: number; unfinished: string }>();

  constructor(matches: number) {
    this.#total = matches;
    this.#bar = this.#bars.create(matches, 0);
  }

  addMatch(): void {
    const [value, total] = [++this.played, this.#total];
    this.#bar.update(value);
    const isTenth = Math.floor((10 * value) / total) > Math.floor((10 * (value - 1)) / total);
    if (!this.#bars.isActive && isTenth) this.#print(describe({ value, total, startTime: this.#startTime }));
  }

  /** Shows the start of what a program prints on stderr, under its name. */
  addStderr(name: string, text: string): void {
    const program = this.#programs.get(name) ?? { shown: 0, unfinished: "" };
    this.#programs.set(name, program);
    if (program.shown > STDERR_LINES_EACH) return;
    const lines = (program.unfinished + text).split("\n");
    program.unfinished = lines.pop()?.slice(0, LONGEST_LINE) ?? "";
    for (const line of lines.slice(0, STDERR_LINES_EACH + 1 - program.shown)) {
      const shown = ++program.shown > STDERR_LINES_EACH ? "(No more of its stderr is shown.)" : line;
      this.#print(`[${name}] ${printable(shown.slice(0, LONGEST_LINE).replaceAll("\t", "  "))}`);
    }
  }

  stop(): void {
    if (!this.#bars.isActive) return;
    this.#bars.update();
    this.#bars.stop();
  }

  #print(line: string): void {
    if (this.#bars.isActive) this.#bars.log(`${line}\n`);
    else process.stderr.write(`${line}\n`);
  }
}
