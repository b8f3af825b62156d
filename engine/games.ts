import { colours } from "./colours/game.ts";
import { picture as coloursPicture } from "./colours/picture.ts";
import type { Game } from "./game.ts";
import { tiles } from "./tiles/game.ts";
import { picture as tilesPicture } from "./tiles/picture.ts";

export const games: readonly Game[] = [
  { ...colours, picture: coloursPicture },
  { ...tiles, picture: tilesPicture },
];

export const findGame = (id: unknown): Game | undefined => games.find((game) => game.id === id);
