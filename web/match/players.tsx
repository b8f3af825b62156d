import "./panels.css";
import type { ComponentChildren } from "preact";
import type { GameSide, Scene } from "../side.ts";
import { SeatMark } from "./stone.tsx";

interface Props extends Scene {
  side: GameSide;
  onTurn?: number | null;
  winner?: number | null;
  you?: number | null;
  /** The ids of those whose connection is down. */
  away?: readonly string[];
  /** Each seat's own view, to show every hand. */
  viewOf?(seat: number): unknown;
}

export function Players({ side: { Details }, onTurn, winner, you, away, viewOf, ...scene }: Props) {
  function standing(seat: number): ComponentChildren {
    if (seat === winner) return <span class="tag gold">won</span>;
    const last = scene.events.findLast((event) => event.seat === seat && event.type !== "move");
    if (last?.type === "out")
      return <span class="tag">{{ resigned: "resigned", left: "gone" }[last.reason] ?? "out"}</span>;
    if (away?.includes(scene.seats[seat].id)) return <span class="tag">away</span>;
    return last && <span class="tag">blocked</span>;
  }

  return (
    <ol class="panel players" aria-label="Players">
      {scene.seats.map(({ name, out }, seat) => (
        <li key={seat} class={`seat-${seat}${out ? " out" : ""}`} aria-current={seat === onTurn}>
          <SeatMark seat={seat} />
          <span class="who">
            <bdi>{name}</bdi>
            {seat === you && <span class="quiet">you</span>}
            {standing(seat)}
          </span>
          {Details && <Details {...scene} seat={seat} own={viewOf?.(seat)} />}
        </li>
      ))}
    </ol>
  );
}
