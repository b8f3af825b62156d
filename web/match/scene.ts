import type { Game } from "../../engine/game.ts";
import type { Match } from "../../engine/protocol.ts";
import { seeded } from "../../engine/random.ts";
import type { Scene } from "../side.ts";

export const sceneOf = ({ view, seats, log }: Match): Scene => ({ view, seats, events: log.events });

/** The position as that seat would find it on its turn. Whatever the view hides is made up. */
export const positionOf = <Position, View>(
  game: Game<Position, View>,
  { view, seats }: Omit<Scene<View>, "events">,
  seat: number,
): Position => game.imagine({ view, seat, out: seats.map(({ out }) => out) }, seeded(0));
