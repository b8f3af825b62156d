import { tactics as colours } from "./colours.ts";
import type { Tactics } from "./tactics.ts";
import { tactics as tiles } from "./tiles.ts";

/** The games that have puzzles, by id. */
export const tacticsById: Record<string, Tactics> = { colours, tiles };
