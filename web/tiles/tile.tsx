import type { ComponentChildren } from "preact";
import { grid, joins } from "../../engine/tiles/paths.ts";
import { CELL, cornerOf } from "../match/grid-board.tsx";
import { curveOf } from "./curves.ts";

interface Props {
  cell?: number;
  /** Without one, the square is empty. */
  face?: number;
  accent?: string;
}

/** Each path is drawn on a wider one of the tile's own colour, so that crossings read as bridges. */
export const Square = ({ cell = 0, face, accent = "" }: Props) => (
  <g class={`${face === undefined ? "square" : "tile"} ${accent}`} transform={`translate(${cornerOf(grid, cell)})`}>
    <rect x="0.6" y="0.6" width={CELL - 1.2} height={CELL - 1.2} rx="4" />
    {face !== undefined &&
      joins(face).map((stretch) => (
        <g key={stretch[0]}>
          <path class="verge" d={curveOf([stretch])} />
          <path d={curveOf([stretch])} />
        </g>
      ))}
  </g>
);

/** A tile by itself, off the board, turned clockwise by so many quarters. */
export const LooseTile = ({
  face,
  turns = 0,
  children,
}: {
  face: number;
  turns?: number;
  children?: ComponentChildren;
}) => (
  <svg class="loose" viewBox={`0 0 ${CELL} ${CELL}`} style={{ rotate: `${turns * 90}deg` }} aria-hidden="true">
    <Square face={face} />
    {children}
  </svg>
);
