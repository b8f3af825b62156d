import type { Audience, Effect } from "../engine/table/effects.ts";
import { stateWriter } from "../engine/table/state.ts";
import { type Connection, type Connections, type Joined, send } from "./connections.ts";

/** The connection that an input came from and, for a `join`, who it asks to be. */
export interface Sender {
  connection: Connection;
  joining?: Joined;
}

/**
 * Writes out every message that the effects call for, and gives the function that sends them. Nothing is touched
 * until that is called, so a fault here or in storage leaves everything as it was.
 */
export function preparePost(
  effects: readonly Effect[],
  connections: Connections,
  now: number,
  sender?: Sender,
): () => void {
  const sockets: WebSocket[] = [];
  const texts: string[] = [];
  const rebound = new Map<Connection, Joined | null>();
  const viewerOf = (connection: Connection) =>
    rebound.size > 0 && rebound.has(connection) ? (rebound.get(connection) ?? null) : connection.joined;
  const connectionsOf = (person: string) => [...connections.all()].filter((each) => viewerOf(each)?.id === person);
  const audience = (to: Audience) => {
    if (to === "everybody") return connections.all();
    return to === "sender" ? (sender ? [sender.connection] : []) : connectionsOf(to.person);
  };
  const add = ({ socket }: Connection, text: string) => {
    sockets.push(socket);
    texts.push(text);
  };

  for (const effect of effects) {
    if (effect.type === "reply" && sender) add(sender.connection, JSON.stringify(effect.message));
    else if (effect.type === "joined" && sender?.joining) rebound.set(sender.connection, sender.joining);
    else if (effect.type === "unseated") {
      for (const connection of connectionsOf(effect.person)) {
        rebound.set(connection, null);
        if (effect.message) add(connection, JSON.stringify(effect.message));
      }
    } else if (effect.type === "state") {
      const { table, from, to } = effect;
      let watchers = 0;
      for (const connection of connections.all()) if (!viewerOf(connection)) watchers++;
      const write = stateWriter(table, { now, watchers, from });
      for (const connection of audience(to)) add(connection, write(viewerOf(connection)));
    }
  }

  return () => {
    for (const [connection, joined] of rebound) connections.bind(connection, joined);
    // The opponents are waiting for the news; the sender knows it. Only the order on each socket matters.
    const own = sender?.connection.socket;
    for (let n = 0; n < sockets.length; n++) if (sockets[n] !== own) send(sockets[n], texts[n]);
    for (let n = 0; n < sockets.length; n++) if (sockets[n] === own) send(sockets[n], texts[n]);
  };
}
