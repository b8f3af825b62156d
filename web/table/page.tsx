import "./status.css";
import "./panels.css";
import "./layout.css";
import { useLayoutEffect, useMemo, useReducer } from "preact/hooks";
import { useBots } from "../bots/use-bots.ts";
import { useSide } from "../match/use-side.ts";
import { DeadEnd } from "../page/dead-end.tsx";
import { Frame } from "../page/frame.tsx";
import { useEvents } from "../page/use-events.ts";
import { Sitting } from "./sitting.ts";
import { Table } from "./table.tsx";

export const TablePage = ({ id }: { id: string }) => <Arrival key={id} id={id.toLowerCase()} />;

/** Holds the connection and the bots, and shows the table once there is one to show. */
function Arrival({ id }: { id: string }) {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const sitting = useMemo(() => new Sitting(id, redraw), []);
  const { state, fault } = sitting;
  const side = useSide(state?.table.game);
  const bots = useBots(id, state, (news) => sitting.tell(news));

  useLayoutEffect(() => () => sitting.connection.close(), []);
  useEvents("online visibilitychange", () => document.hidden || sitting.connection.probe());

  if (state && side) return <Table sitting={sitting} state={state} side={side} bots={bots} />;
  if (fault?.code === "not_found") {
    return (
      <DeadEnd title="No such table">The link may be mistyped, or the table cleared away after lying unused.</DeadEnd>
    );
  }
  if (fault) return <DeadEnd title="Trying to connect">{fault.message} This page will keep trying.</DeadEnd>;
  return (
    <Frame class="dead-end stack arriving">
      <h1 class="quiet">Finding your table…</h1>
    </Frame>
  );
}
