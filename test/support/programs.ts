import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";

/** The command for `program.mjs` with a habit. */
export const program = (habit, argument = "") =>
  `"${process.execPath}" "${join(import.meta.dirname, "program.mjs")}" ${habit} "${argument}"`;

export const linesIn = (file) => (existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean) : []);

/** A process that has died, but that nobody has reaped, still takes a signal. On Linux its state tells. */
export function isRunning(pid) {
  try {
    process.kill(Number(pid), 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** Waits until the processes that a `hanging` program noted in the file have all ended. */
export async function expectAllEnded(file) {
  expect(linesIn(file).length).toBeGreaterThan(0);
  await expect.poll(() => linesIn(file).filter(isRunning)).toEqual([]);
}
