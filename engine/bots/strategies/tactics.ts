import type { Tactics } from "../puzzles/tactics.ts";
import { tactics as colours } from "./colours/tactics.ts";
import { tactics as tiles } from "./tiles/tactics.ts";

/** The games that have puzzles, by id. */
export const tacticsById: Record<string, Tactics> = { colours, tiles };
