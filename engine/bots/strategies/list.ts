import type { Game } from "../../games/game.ts";
import type { Strategy } from "../strategy.ts";
import { strategy as colours } from "./colours/strategy.ts";
import { strategy as tiles } from "./tiles/strategy.ts";

const STRATEGIES: Partial<Record<string, Strategy>> = { colours, tiles };
const RULES_ALONE: Strategy = {};

export const strategyOf = (game: Game): Strategy => STRATEGIES[game.id] ?? RULES_ALONE;
