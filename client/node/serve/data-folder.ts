import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type Checked, ok, refuse } from "../../../engine/checked.ts";
import { request } from "../../api.ts";

/** A table's address has the port in it, so each port has its own tables, where this system keeps a user's data. */
export const defaultDataFolder = (port: number): string => join(userData(), "parlour", `port-${port}`);

function userData(): string {
  const { XDG_DATA_HOME, LOCALAPPDATA } = process.env;
  if (XDG_DATA_HOME) return XDG_DATA_HOME;
  if (process.platform === "win32") return LOCALAPPDATA ?? homedir();
  return join(homedir(), process.platform === "darwin" ? "Library/Application Support" : ".local/share");
}

/**
 * Two servers on one folder would both run its tables' clocks. So a server leaves its address there while it runs,
 * which counts only for as long as it answers: a crash leaves no lock to be cleared by hand.
 */
export async function claimFolder(folder: string, server: string): Promise<Checked<null, string>> {
  const claim = join(folder, "server.txt");
  try {
    mkdirSync(folder, { recursive: true });
    const other = readFileSync(claim, { encoding: "utf8", flag: "a+" });
    if (other && (await request(other, "/health").catch(() => null))) {
      return refuse(`The server at ${other} is using ${folder}. Stop it, or choose another folder with --data.`);
    }
    writeFileSync(claim, server);
  } catch (error) {
    return refuse(`Can't keep tables in ${folder} (${(error as NodeJS.ErrnoException).code}). Check --data.`);
  }
  process.on("exit", () => rmSync(claim, { force: true }));
  return ok(null);
}
