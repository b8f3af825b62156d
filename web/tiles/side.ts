import "./tiles.css";
import { words } from "../../engine/grid.ts";
import { tiles } from "../../engine/tiles/game.ts";
import type { TilesView } from "../../engine/tiles/view.ts";
import type { GameSide } from "../side.ts";
import { Board } from "./board.tsx";
import { Details } from "./details.tsx";
import { HowToPlay } from "./how-to-play.tsx";

export const side: GameSide<TilesView> = {
  game: tiles,
  Board,
  Details,
  HowToPlay,
  sentence: "Lay winding paths, steer the others off the edge, and be the last token on the board.",
  picture: { seed: 414, seats: 4, moves: 23 },
  exampleMove: "place c1 7 2",
  outInWords: "ran off the board",

  moveInWords(move) {
    const [verb, square, number] = words(move);
    return verb === "enter" ? `entered ${square} at point ${number}` : `laid tile ${number} on ${square}`;
  },
};
