import type { Game } from "../../engine/game.ts";
import { games } from "../games.ts";
import { loadSide } from "../match/use-side.ts";

/** Every game's rules, since a record says which it needs only as it is checked. */
export const loadRules = (): Promise<Game[]> =>
  Promise.all(Object.keys(games).map(async (id) => (await loadSide(id)).game));
