import type { Game } from "../game.ts";
import { parseMove, writeMove } from "./moves.ts";
import { copy, type Position } from "./position.ts";
import { automatic, check, isBlocked, legal, play, remove, result, status } from "./rules.ts";
import { type ColoursSetup, deal, parseSetup, setupSchema, start } from "./setup.ts";
import { type ColoursView, imagine, view, viewSchema } from "./view.ts";

export const colours: Game<Position, ColoursView, ColoursSetup> = {
  id: "colours",
  name: "Colours",
  minPlayers: 2,
  maxPlayers: 5,
  schemas: { view: viewSchema, setup: setupSchema },
  seat: (line, seats) => line.slice(0, seats),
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
  play,
  mayLeave: isBlocked,
  remove,
  result,
  view,
  imagine,
};
