import "./status.css";
import "./panels.css";
import "./layout.css";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { ErrorPage, Frame } from "../../components/frame.tsx";
import { useEvents } from "../../components/hooks.ts";
import { useUi } from "../../games/list.ts";
import { useBots } from "../../session/bots.ts";
import { TableSession } from "../../session/table-session.ts";
import { Table } from "./table.tsx";

export const TablePage = ({ id }: { id: string }) => <ConnectedTable key={id} id={id.toLowerCase()} />;

/** Holds the connection and the bots, and shows the table once there is one to show. */
function ConnectedTable({ id }: { id: string }) {
  const session = useMemo(() => new TableSession(id), []);
  const [state, fault] = [session.state.value, session.fault.value];
  const ui = useUi(state?.table.game);
  const bots = useBots(id, state, (news) => session.notify(news));

  useLayoutEffect(() => () => session.connection.close(), []);
  useEvents("online visibilitychange", () => document.hidden || session.connection.probe());

  if (state && ui) return <Table session={session} state={state} ui={ui} bots={bots} />;
  if (fault?.code === "not_found") {
    return (
      <ErrorPage title="No such table">
        The link may be mistyped, or the table cleared away after lying unused.
      </ErrorPage>
    );
  }
  if (fault) return <ErrorPage title="Trying to connect">{fault.message} This page will keep trying.</ErrorPage>;
  return (
    <Frame class="error-page stack arriving">
      <h1 class="quiet">Finding your table…</h1>
    </Frame>
  );
}
