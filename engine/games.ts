import { colours } from "./colours/game.ts";
import type { Game } from "./game.ts";
import { tiles } from "./tiles/game.ts";

export const games: readonly Game[] = [colours, tiles];

export const findGame = (id: unknown): Game | undefined => games.find((game) => game.id === id);
