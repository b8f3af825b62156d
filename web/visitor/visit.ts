import type { Level } from "../../engine/bots/levels.ts";
import { type Stored, stored } from "./stored.ts";

export interface OwnBot {
  key: string;
  name: string;
  level: Level;
  /** Its public id, once it has joined. */
  id?: string;
}

/** What this tab is doing at one table. It outlasts a reload. */
export interface Visit {
  /** Unset until the visitor has chosen. */
  role?: "play" | "watch";
  /** This tab made the table, and starts its first match as soon as everybody is there. */
  host?: boolean;
  /** Who this tab plays as, when another window already plays as the browser's own person. */
  guest?: { key: string; name: string };
  bots?: OwnBot[];
}

const visits = new Map<string, Stored<Visit>>();

export function visitTo(table: string): Stored<Visit> {
  const visit = visits.get(table) ?? stored<Visit>("sessionStorage", `table.${table}`, {});
  visits.set(table, visit);
  return visit;
}

export const amend = (visit: Stored<Visit>, change: Visit): void => visit.set({ ...visit.value, ...change });
