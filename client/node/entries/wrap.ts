import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "../programs/process-tree.ts";

/** Where a program runs: `folder` holds all of its files, and `cwd` is that or a folder in it. */
export interface Place {
  folder: string;
  cwd: string;
}

/** What a student controls: a line of their own for the shell, or a program with their files' names as arguments. */
export type Step = string | readonly string[];

/** The command for a step, as the last arguments of the teacher's `wrap` if there is one. No name is put in a line. */
export function commandFor(step: Step, { folder, cwd }: Place, wrap?: string): Command {
  const env = { PARLOUR_ENTRY: folder, PWD: cwd };
  if (wrap === undefined) return { run: step, cwd, env };
  const argv = typeof step === "string" ? ["sh", "-c", step] : step;
  return { run: ["/bin/sh", "-c", `${wrap} "$@"`, "sh", ...argv], cwd, env };
}

/**
 * The wrap runs in each entry's folder, where `./sandbox.sh` would be missing, or the student's own. So each word that
 * names a file here is given its whole path.
 */
export function anchorFiles(wrap: string): string {
  return wrap.trim().replace(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g, (word) => {
    const path = word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2");
    return isFile(path) ? `'${resolve(path).replaceAll("'", "'\\''")}'` : word;
  });
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
