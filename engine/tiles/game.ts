import type { Game } from "../game.ts";
import { sample } from "../random.ts";
import { parseMove, writeMove } from "./moves.ts";
import { copy, type Position } from "./position.ts";
import { automatic, check, draws, legal, play, remove, result, status } from "./rules.ts";
import { deal, parseSetup, setupSchema, start, type TilesSetup } from "./setup.ts";
import { imagine, type TilesView, view, viewSchema } from "./view.ts";

export const tiles: Game<Position, TilesView, TilesSetup> = {
  id: "tiles",
  name: "Tiles",
  minPlayers: 2,
  maxPlayers: 4,
  schemas: { view: viewSchema, setup: setupSchema },
  seat: sample,
  deal,
  parseSetup,
  start,
  copy,
  turn: (position) => position.turn,
  status,
  legal,
  parseMove,
  writeMove,
  check,
  automatic,
  draws,
  play,
  outReason: "edge",
  remove,
  result,
  view,
  imagine,
};
