import "./panels.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { MatchEvent } from "../../engine/protocol.ts";
import type { GameSide, Scene } from "../side.ts";
import { SeatMark } from "./stone.tsx";
import { deedOf, isByClock, nameOf } from "./words.ts";

interface Props extends Omit<Scene, "view"> {
  side: GameSide;
  you?: number | null;
}

export const EventLine = ({ side, seats, you, event }: Omit<Props, "events"> & { event: MatchEvent }) => (
  <>
    <SeatMark seat={event.seat} />
    <span>
      <bdi>{nameOf(seats, event.seat, you)}</bdi> {deedOf(side, event)}
    </span>
    {isByClock(event) && <span class="tag">by the clock</span>}
  </>
);

/** The log in words. It follows the newest line, unless the reader has scrolled back. */
export function MoveList({ events, ...rest }: Props): ComponentChildren {
  const list = useRef<HTMLOListElement>(null);
  const box = list.current;
  const following = !box || box.scrollHeight - box.scrollTop - box.clientHeight < 40;
  useLayoutEffect(() => {
    if (following) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [events.length]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <ol class="moves" aria-label="Moves" tabIndex={0} ref={list}>
      {events.map((event, index) => (
        <li key={index} class={event.type}>
          <EventLine {...rest} event={event} />
        </li>
      ))}
    </ol>
  );
}
