import type { ErrorCode, ErrorMessage } from "../../engine/protocol/schemas.ts";
import { explain } from "../../engine/refusals.ts";
import type { Audience, Effect } from "../../engine/table/effects.ts";
import { stateFor } from "../../engine/table/state.ts";
import { type Connection, type Connections, type Joined, send } from "../connections.ts";

/** The connection that an input came from and, for a `join`, who it asks to be. */
export interface Sender {
  connection: Connection;
  joining?: Joined;
}

export const errorMessage = (code: ErrorCode, message: string, turn?: number): string =>
  JSON.stringify({ type: "error", code, message, turn } satisfies ErrorMessage);

/**
 * Writes out every message that the effects call for, and gives the function that sends them. Nothing is touched
 * until that is called, so a fault here or in storage leaves everything as it was.
 */
export function prepareMessages(
  effects: readonly Effect[],
  connections: Connections,
  now: number,
  sender?: Sender,
): () => void {
  const messages: [Connection, string][] = [];
  const rebound = new Map<Connection, Joined | null>();
  const viewerOf = (connection: Connection) =>
    rebound.has(connection) ? (rebound.get(connection) ?? null) : connection.joined;
  const audience = (to: Audience) => {
    if (to === "sender") return sender ? [sender.connection] : [];
    return [...connections.all()].filter((each) => to === "everybody" || viewerOf(each)?.id === to.person);
  };
  const add = (to: Audience, text: string) => {
    for (const connection of audience(to)) messages.push([connection, text]);
  };

  for (const effect of effects) {
    if (effect.type === "accepted") add("sender", JSON.stringify(effect));
    else if (effect.type === "refused") {
      add("sender", errorMessage(effect.refusal.code, explain(effect.refusal), effect.turn));
    } else if (effect.type === "joined" && sender?.joining) rebound.set(sender.connection, sender.joining);
    else if (effect.type === "unseated") {
      if (effect.refusal) add(effect, errorMessage(effect.refusal.code, explain(effect.refusal)));
      for (const connection of audience(effect)) rebound.set(connection, null);
    } else if (effect.type === "state") {
      const options = { now, from: effect.from, watchers: audience("everybody").filter((c) => !viewerOf(c)).length };
      const serialise = (viewer: Joined | null) => JSON.stringify(stateFor(effect.table, viewer, options));
      // Watchers all see the same, so it is serialised once however many there are.
      const forWatchers = options.watchers > 0 ? serialise(null) : "";
      for (const connection of audience(effect.to)) {
        const viewer = viewerOf(connection);
        messages.push([connection, viewer ? serialise(viewer) : forWatchers]);
      }
    }
  }

  return () => {
    for (const [connection, joined] of rebound) connections.bind(connection, joined);
    for (const [{ socket }, text] of messages) send(socket, text);
  };
}
