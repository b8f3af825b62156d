import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { draw, type Game, NOBODY } from "../../engine/game.ts";
import { seeded } from "../../engine/random.ts";
import { afterMove, begin } from "../../engine/table/course.ts";
import type { GameSide, Scene } from "../side.ts";

/** A board that is only to be looked at: it takes no taps and no focus. */
export const Still = ({ label, children }: { label: string; children: ComponentChildren }) => (
  <div class="still" role="img" aria-label={label}>
    <div aria-hidden="true" inert>
      {children}
    </div>
  </div>
);

/** A match in full swing. */
export function Picture({ side: { game, Board, picture } }: { side: GameSide }) {
  const scene = useMemo(() => stage(game, picture), [game]);
  return (
    <Still label={`A match of ${game.name}`}>
      <Board {...scene} />
    </Still>
  );
}

function stage(game: Game, { seed, seats, moves } = { seed: 1, seats: game.minPlayers, moves: 8 }): Scene {
  const random = seeded(seed);
  let course = begin(game, seats, game.deal(seats, random));
  for (let at = 0; at < moves && game.turn(course.position) !== NOBODY; at++) {
    const move = game.automatic(course.position, random);
    course = afterMove(game, course, { move, drew: draw(game, move, random), auto: false, at });
  }
  const { position, events } = course;
  return {
    view: game.view(position, null),
    events,
    seats: Array.from({ length: seats }, (_, seat) => ({
      id: "",
      name: "",
      out: game.status(position, seat) === "out",
    })),
  };
}
