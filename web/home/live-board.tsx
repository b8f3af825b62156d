import { useLayoutEffect, useState } from "preact/hooks";
import { socketAddress } from "../../client/api.ts";
import { Connection } from "../../client/connection.ts";
import type { State } from "../../engine/protocol.ts";
import { Still } from "../match/picture.tsx";
import { sceneOf } from "../match/scene.ts";
import { SeatMark } from "../match/stone.tsx";
import type { GameSide } from "../side.ts";

/** A match in a small board. It holds a socket only while somebody is looking. */
export function LiveBoard({ table, side, isAttended }: { table: string; side: GameSide; isAttended: boolean }) {
  const [state, setState] = useState<State>();
  useLayoutEffect(() => {
    if (!isAttended) return undefined;
    const connection = new Connection({ socket: socketAddress(location.origin, table), onState: setState });
    return () => connection.close();
  }, [isAttended]);

  const match = state?.match;
  if (!match) return null;
  return (
    <a class="live" href={`/t/${table}`}>
      <Still label={`Watch this match of ${side.game.name}`}>
        <side.Board key={match.number} {...sceneOf(match)} />
      </Still>
      <span class="row quiet">
        {match.seats.map(({ name }, seat) => (
          <span key={seat} class="who">
            <SeatMark seat={seat} />
            <bdi>{name}</bdi>
          </span>
        ))}
        {!isAttended && <span class="tag">paused</span>}
      </span>
    </a>
  );
}
