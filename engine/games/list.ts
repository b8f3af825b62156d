import { coloursFormats } from "./colours/formats.ts";
import { colours } from "./colours/game.ts";
import type { ListedGame } from "./game.ts";
import { tilesFormats } from "./tiles/formats.ts";
import { tiles } from "./tiles/game.ts";

/** Keyed by id, so that the library's types can find each game's view. */
export const gamesById = {
  colours: { ...colours, ...coloursFormats },
  tiles: { ...tiles, ...tilesFormats },
};

export const games: readonly ListedGame[] = Object.values(gamesById);

export const findGame = (id: unknown): ListedGame | undefined => games.find((game) => game.id === id);
