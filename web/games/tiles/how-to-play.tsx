import { across, cellOf, EDGE, farEnd, makeFace, makeSpot } from "../../../engine/games/tiles/paths.ts";
import { Lesson } from "../../components/match/lesson.tsx";
import type { Segment } from "./curves.ts";
import { TileCell } from "./tile.tsx";
import { Token, Trail } from "./token.tsx";

const CORNER = [0, 1, 2, 5, 6, 7];

/** The board's top left corner with these faces on these squares, and a token that enters a1 at `point`. */
function sketch(faces: Record<number, number>, point?: number) {
  const way: Segment[] = [];
  let spot = point === undefined ? EDGE : makeSpot(0, point);
  while (cellOf(spot) in faces) {
    const end = farEnd(faces[cellOf(spot)], spot);
    way.push([spot, end]);
    spot = across(end);
  }
  return (
    <>
      {CORNER.map((cell) => (
        <TileCell key={cell} cell={cell} face={faces[cell]} />
      ))}
      <Trail seat={0} way={way} />
      {way.length > 0 && <Token seat={0} spot={way[way.length - 1][1]} accent={spot === EDGE ? "out" : ""} />}
    </>
  );
}

const FIRST = { 0: makeFace(1, 0) };

export const HowToPlay = () => (
  <>
    <Lesson title="Lay a tile" drawing={sketch(FIRST)}>
      Your first goes on any square at the edge. Choose a tile again to turn it.
    </Lesson>
    <Lesson title="Enter" drawing={sketch(FIRST, 6)}>
      On your second turn, choose where on that tile your token comes in. It follows the path to its end.
    </Lesson>
    <Lesson title="Keep going" drawing={sketch({ ...FIRST, 1: makeFace(4, 0), 6: makeFace(5, 0) }, 6)}>
      From then on, lay a tile where your token waits. It carries along every token that waits there.
    </Lesson>
    <Lesson title="Stay on the board" drawing={sketch({ ...FIRST, 1: makeFace(7, 1) }, 6)}>
      A token that reaches the edge is out. The last one left wins.
    </Lesson>
  </>
);
