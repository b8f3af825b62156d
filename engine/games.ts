import { colours } from "./colours/game.ts";
import { picture as coloursPicture } from "./colours/picture.ts";
import { strategy as coloursStrategy } from "./colours/strategy.ts";
import type { Game } from "./game.ts";
import { tiles } from "./tiles/game.ts";
import { picture as tilesPicture } from "./tiles/picture.ts";
import { strategy as tilesStrategy } from "./tiles/strategy.ts";

/** Keyed by id, so that the library's types can find each game's view. */
export const gamesById = {
  colours: { ...colours, picture: coloursPicture, strategy: coloursStrategy },
  tiles: { ...tiles, picture: tilesPicture, strategy: tilesStrategy },
};

export const games: readonly Game[] = Object.values(gamesById);

export const findGame = (id: unknown): Game | undefined => games.find((game) => game.id === id);
