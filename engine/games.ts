import { colours } from "./colours/game.ts";
import { picture as coloursPicture } from "./colours/picture.ts";
import type { Game } from "./game.ts";
import { tiles } from "./tiles/game.ts";
import { picture as tilesPicture } from "./tiles/picture.ts";

/** Keyed by id, so that the library's types can find each game's view. */
export const gamesById = {
  colours: { ...colours, picture: coloursPicture },
  tiles: { ...tiles, picture: tilesPicture },
};

export const games: readonly Game[] = Object.values(gamesById);

export const findGame = (id: unknown): Game | undefined => games.find((game) => game.id === id);
