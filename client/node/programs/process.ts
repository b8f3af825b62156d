import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { quote } from "../../../engine/checked.ts";
import { type Command, killTree, startTree } from "./process-tree.ts";

export const FAULT_KINDS = [
  "slow",
  "illegal",
  "crashed",
  "silent",
  "unflushed",
  "flooded",
  "chatter",
  "withdrawn",
] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

/** Something that a program did wrong, in words for its author. */
export class Fault extends Error {
  readonly kind: FaultKind;

  constructor(kind: FaultKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

/** `why` is the table's reason, which may already name the move. */
export const illegalMove = (move: string, why: string): Fault =>
  new Fault("illegal", why.startsWith(quote(move)) ? `Illegal: ${why}` : `Illegal move ${quote(move)}: ${why}`);

export const slowMove = (move: string, ms: number, allowedMs: number): Fault =>
  new Fault("slow", `Too slow: ${quote(move)} came after ${Math.ceil(ms)} ms, and the turn had ${allowedMs}.`);

export interface Listener {
  onStderr(text: string): void;
  /** Something went wrong while no answer was awaited. */
  onFault(fault: Fault): void;
}

/** What a process may print in one turn, on stdout and stderr together. */
const MOST_CHARACTERS = 1024 * 1024;
/** How a shell, or Windows' own, says that it could not run a command. */
const NOT_RUN = [126, 127, 9009];

/** One process of a program: lines go in, and a line comes out for each. */
export class ProgramProcess {
  /** Resolves when it has ended and all that it printed has been read. */
  readonly ended: Promise<void>;
  running = true;
  /** What it has printed of a line that it has not finished. */
  unfinished = "";

  readonly #child: ChildProcessWithoutNullStreams;
  readonly #listener: Listener;
  #awaiting: ((answer: string | Fault | null) => void) | null = null;
  #printed = 0;
  #chattered = false;
  #killed: { fault: Fault | null } | null = null;

  constructor(command: Command, listener: Listener) {
    this.#listener = listener;
    const child = startTree(command);
    this.#child = child;
    child.stdin.on("error", () => {});
    child.stdout.setEncoding("utf8").on("data", (text: string) => this.#count(text) && this.#read(text));
    child.stderr.setEncoding("utf8").on("data", (text: string) => this.#count(text) && listener.onStderr(text));
    child.on("error", ({ message }) =>
      this.kill(new Fault("crashed", `The program could not be started: ${message}.`)),
    );
    this.ended = new Promise((resolve) => {
      child.on("close", (code, signal) => {
        this.running = false;
        const fault = this.#killed ? this.#killed.fault : crash(code, signal);
        if (!fault) this.#read("\n");
        if (this.#awaiting) this.#awaiting(fault);
        else if (fault) listener.onFault(fault);
        resolve();
      });
    });
  }

  /** Gives the next line that is not blank; or if the process ends first, its fault, or null for a clean exit. */
  ask(line: string): Promise<string | Fault | null> {
    this.#printed = 0;
    this.#chattered = false;
    this.unfinished = "";
    this.#child.stdin.write(`${line}\n`);
    return new Promise((resolve) => {
      this.#awaiting = resolve;
    });
  }

  closeInput(): void {
    this.#child.stdin.end();
  }

  kill(fault: Fault | null = null): void {
    this.#killed ??= { fault };
    killTree(this.#child.pid);
    // A process that has left the group may hold the other end of these.
    for (const pipe of this.#child.stdio) pipe?.destroy();
  }

  #count(text: string): boolean {
    this.#printed += text.length;
    if (this.#printed <= MOST_CHARACTERS) return true;
    this.kill(new Fault("flooded", "The program printed over 1 MB in one turn, and was stopped."));
    return false;
  }

  #read(text: string): void {
    if (this.#chattered) return;
    const lines = (this.unfinished + text).split("\n");
    this.unfinished = lines.pop() ?? "";
    // A byte-order mark and a carriage return count as white space.
    const said = lines.map((line) => line.trim()).filter(Boolean);
    if (this.#awaiting && said.length > 0) {
      this.#awaiting(said.shift() ?? "");
      this.#awaiting = null;
    }
    if (said.length === 0) return;
    this.#chattered = true;
    const message = `The program printed ${quote(said[0])} when no move was due. Stdout is for moves: use stderr.`;
    this.#listener.onFault(new Fault("chatter", message));
  }
}

function crash(code: number | null, signal: string | null): Fault | null {
  if (code === 0) return null;
  if (code !== null && NOT_RUN.includes(code)) {
    return new Fault("crashed", `The program could not be started (exit code ${code}).`);
  }
  return new Fault("crashed", `The program crashed (${code === null ? signal : `exit code ${code}`}).`);
}
