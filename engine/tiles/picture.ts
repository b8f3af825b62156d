import { grid, joins, makeFace } from "./paths.ts";
import type { TilesView } from "./view.ts";

const WIDTH = 11;

/** The board as lines of text. */
export function picture(view: TilesView): string[] {
  const top = grid.cells.slice(0, grid.columns);
  const rule = `  +${`${"-".repeat(WIDTH)}+`.repeat(grid.columns)}`;
  const lines = [`   ${top.map((cell) => centre(grid.name(cell)[0], WIDTH)).join(" ")}`.trimEnd(), rule];
  for (let row = 0; row < grid.rows; row++) {
    const squares = top.map((column) => square(view, grid.name(grid.at(column, row))));
    for (let line = 0; line < 4; line++) {
      lines.push(`${line === 1 ? row + 1 : " "} |${squares.map((each) => each[line]).join("|")}|`);
    }
    lines.push(rule);
  }
  return [
    ...lines,
    "",
    "7/2 is tile 7 at rotation 2. A path joins two of the same letter. [0] is the token of seat 0.",
  ];
}

function square({ board, tokens }: TilesView, name: string): string[] {
  const laid = board.find(({ cell }) => cell === name);
  const points: string[] = Array(8).fill("");
  const paths = laid ? joins(makeFace(laid.tile, laid.rotation)) : [];
  for (const [path, ends] of paths.entries()) for (const end of ends) points[end] = "wxyz"[path];
  tokens.forEach((token, seat) => {
    if (token?.cell === name) points[token.point] = `[${seat}]`;
  });
  const across = (left: number, right: number) => `  ${centre(points[left], 3)} ${centre(points[right], 3)}  `;
  const sides = (left: number, middle: string, right: number) =>
    points[left].padEnd(3) + centre(middle, 5) + points[right].padStart(3);
  return [across(5, 4), sides(6, laid ? `${laid.tile}/${laid.rotation}` : "", 3), sides(7, "", 2), across(0, 1)];
}

const centre = (text: string, width: number) => text.padStart((width + text.length) >> 1).padEnd(width);
