import type { GameSide } from "./side.ts";

/** The one list of games. Each is loaded on demand, so a table's page weighs the same however many there are. */
export const games: Record<string, () => Promise<{ side: GameSide }>> = {
  colours: () => import("./colours/side.ts"),
  tiles: () => import("./tiles/side.ts"),
};
