import { trust } from "../../engine/checked.ts";
import { tiles } from "../../engine/tiles/game.ts";
import { faceOf, isEntry, makePlacement, parseMove, squareOf } from "../../engine/tiles/moves.ts";
import {
  BORDER,
  cellOf,
  EDGE_POINTS,
  grid,
  joins,
  makeFace,
  makeSpot,
  pointOf,
  tileOf,
} from "../../engine/tiles/paths.ts";
import { handOf, NONE } from "../../engine/tiles/position.ts";
import { check } from "../../engine/tiles/rules.ts";
import type { TilesView } from "../../engine/tiles/view.ts";
import { CELL, cornerOf, GridBoard } from "../match/grid-board.tsx";
import { positionOf } from "../match/scene.ts";
import { nameOf } from "../match/words.ts";
import type { BoardProps } from "../side.ts";
import { useChoice } from "./choice.ts";
import { distance, placeOf } from "./curves.ts";
import { Hand } from "./hand.tsx";
import { Square } from "./tile.tsx";
import { Token, Trail, useGlide } from "./token.tsx";
import { journeysAfter, trailOf } from "./trails.ts";

/** The entry point nearest to a tap, wherever on the board it falls, so that a thumb can't miss. */
function nearestPoint(square: number, tapped: number, event: MouseEvent): number {
  const { width } = (event.target as Element).getBoundingClientRect();
  const [x, y] = cornerOf(grid, tapped);
  const tap = [x + (event.offsetX / width) * CELL, y + (event.offsetY / width) * CELL];
  const far = (point: number) => distance(tap, placeOf(makeSpot(square, point)));
  return EDGE_POINTS[square].toSorted((a, b) => far(a) - far(b))[0];
}

export function Board({ view, seats, events, ghost, player }: BoardProps<TilesView>) {
  const seat = ghost?.seat ?? player?.seat ?? 0;
  const position = positionOf(tiles, { view, seats }, seat);
  const choice = useChoice(position, player, events.filter((event) => event.seat === seat).length);
  const { stage, square } = choice;

  const move = ghost ? trust(parseMove(ghost.move)) : choice.move;
  const journeys = move === undefined ? [] : journeysAfter(position, move);
  const tried = move === undefined || isEntry(move) ? undefined : { cell: squareOf(move), face: faceOf(move) };
  const trails = seats.map((_, each) => trailOf(position, events, each));
  const drawing = useGlide(trails.map(({ length }) => length));

  const open = stage === "first" ? BORDER : stage === "later" && square !== undefined ? [square] : [];
  const legal = player?.mayMove ? open.filter((cell) => position.board[cell] === NONE && cell !== tried?.cell) : [];
  const entries =
    player && !ghost && stage === "enter" && square !== undefined
      ? EDGE_POINTS[square].map((point) => makeSpot(square, point))
      : [];

  function tap(cell: number, event: MouseEvent) {
    if (stage === "enter" && square !== undefined) return choice.pick({ point: nearestPoint(square, cell, event) });
    const allowed = check(position, makePlacement(cell, makeFace(handOf(position, seat)[0], 0)));
    if (!allowed.ok) player?.refuse(allowed.error);
    else if (cell === square) choice.touch(choice.slot ?? 0);
    else choice.pick({ square: cell, slot: choice.slot ?? 0 });
  }

  function contents(cell: number): { face?: number; accent?: string } {
    if (cell === tried?.cell) return { face: tried.face, accent: ghost?.kind ?? "chosen" };
    if (position.board[cell] === NONE) return {};
    return { face: position.board[cell], accent: cell === position.laidOn[position.placed - 1] ? "last" : undefined };
  }

  function describe(cell: number): string {
    const { face, accent } = contents(cell);
    const tile =
      face === undefined
        ? "empty"
        : `tile ${tileOf(face)} joining ${joins(face)
            .map((pair) => pair.join(" to "))
            .join(", ")}`;
    const tokens = [...position.tokens].flatMap((spot, each) =>
      cellOf(spot) === cell
        ? [`${nameOf(seats, each, player?.seat)} ${seats[each].out ? "out " : ""}at point ${pointOf(spot)}`]
        : [],
    );
    return [tile, ...(accent ? [`${accent} move`] : []), ...tokens].join(", ");
  }

  return (
    <>
      <GridBoard
        grid={grid}
        describe={describe}
        legal={legal}
        seat={seat}
        onChoose={player && !ghost ? tap : undefined}
      >
        {grid.cells.map((cell) => (
          <Square key={cell} cell={cell} {...contents(cell)} />
        ))}
        <g ref={drawing}>
          <g class="trails">
            {trails.map((way, each) => (
              <Trail key={each} seat={each} way={way} accent={seats[each].out ? "out" : ""} />
            ))}
          </g>
          {journeys.map((journey) => (
            <Trail key={journey.seat} {...journey} accent="foreseen" />
          ))}
          {entries.map((spot) => (
            <circle key={spot} class="entry" r="6" transform={`translate(${placeOf(spot)})`} />
          ))}
          <g class="tokens">
            {[...position.tokens].map((spot, each) => (
              <g key={each}>
                {spot !== NONE && <Token seat={each} spot={spot} accent={seats[each].out ? "out" : ""} />}
              </g>
            ))}
          </g>
          {journeys.map(({ seat: each, end, fatal }) => (
            <Token key={each} seat={each} spot={end} accent={fatal ? "foreseen out" : "foreseen"} />
          ))}
        </g>
      </GridBoard>
      {player && <Hand player={player} seats={seats} position={position} choice={choice} journeys={journeys} />}
    </>
  );
}
