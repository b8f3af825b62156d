import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import { killDescendants } from "./kill-tree.js";

/** A line for the shell. `run` is that too, or else a program and its arguments, which no shell sees. */
export type Command = string | { run: string | readonly string[]; cwd?: string; env?: Record<string, string> };

const WINDOWS = process.platform === "win32";

const trees = new Set<number>();
const folders: string[] = [];
let reaper: Writable | undefined;

process.on("exit", () => trees.forEach(killTree));

/** Runs a command in a session of its own, so that whatever it starts can be found, and ended with it. */
export function startTree(command: Command): ChildProcessWithoutNullStreams {
  const { run, cwd, env }: Exclude<Command, string> = typeof command === "string" ? { run: command } : command;
  const options = { cwd, env: { ...process.env, ...env }, detached: !WINDOWS, windowsHide: true };
  return adoptTree(
    typeof run === "string" ? spawn(run, { ...options, shell: true }) : spawn(run[0], run.slice(1), options),
  );
}

/** Nothing that the child starts outlives it, and it doesn't outlive this process. */
export function adoptTree<Child extends ChildProcess>(child: Child): Child {
  if (child.pid !== undefined) trees.add(child.pid);
  tellReaper();
  return child.on("exit", () => killTree(child.pid));
}

export function killTree(pid: number | undefined): void {
  if (pid === undefined || !trees.delete(pid)) return;
  killDescendants(pid);
  tellReaper();
}

/** An empty folder for programs to run in, which is removed when this process has ended. */
export function temporaryFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "parlour-")));
  folders.push(folder);
  tellReaper();
  return folder;
}

function tellReaper(): void {
  if (!reaper) {
    // The build puts that entry beside this file.
    const script = fileURLToPath(new URL(/* @vite-ignore */ "./reaper.js", import.meta.url));
    const child = spawn(process.execPath, [script], {
      detached: true,
      windowsHide: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    child.on("error", () => {}).unref();
    reaper = child.stdin.on("error", () => {});
  }
  reaper.write(`${JSON.stringify({ trees: [...trees], folders })}\n`);
}
