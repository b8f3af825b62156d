import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import type { Writable } from "node:stream";

const WINDOWS = process.platform === "win32";

/** Keeps the last line that it was given, and when its input ends, kills the process groups in it. */
const REAPER = "while read -r line; do groups=$line; done; kill -s KILL -- $groups";

const running = new Set<number>();
let reaper: Writable | undefined;

process.on("exit", () => running.forEach(killTree));

/**
 * Runs a shell command in a process group of its own, so that whatever it starts can be ended with it.
 * None of it outlives this process.
 */
export function startTree(command: string): ChildProcessWithoutNullStreams {
  const child = spawn(command, { shell: true, detached: !WINDOWS, windowsHide: true });
  if (child.pid !== undefined) running.add(child.pid);
  tellReaper();
  return child;
}

export function killTree(pid: number | undefined): void {
  if (pid === undefined || !running.delete(pid)) return;
  try {
    if (WINDOWS) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
    else process.kill(-pid, "SIGKILL");
  } catch {
    // They have all ended already.
  }
  tellReaper();
}

/** A process that is killed outright runs no exit handler, but its pipes close, and so the reaper learns of it. */
function tellReaper(): void {
  if (WINDOWS) return;
  if (!reaper) {
    const child = spawn("/bin/sh", ["-c", REAPER], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
    child.on("error", () => {}).unref();
    reaper = child.stdin.on("error", () => {});
  }
  reaper.write(`${[...running].map((pid) => -pid).join(" ")}\n`);
}
