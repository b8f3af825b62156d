/** One bot, on a thread and a WebSocket of its own. The first message seats it, and any other sends it away. */
import { levelBot } from "../../client/bot/level.ts";
import { BotRun } from "../../client/bot/run.ts";
import type { OwnBot } from "../storage.ts";

export interface BotSpec extends OwnBot {
  table: string;
  /** It starts the first match if it is the last that the table was waiting for, which a watcher can't do. */
  host?: boolean;
}

export type Report = { type: "joined"; id: string } | { type: "left"; why?: string };

const report = (message: Report) => postMessage(message);

self.onmessage = ({ data: { table, name, key, level, host } }: MessageEvent<BotSpec>) => {
  const run = new BotRun({
    server: location.origin,
    table,
    name,
    key,
    bot: levelBot(level),
    onEvent(event) {
      if (event.type !== "joined" || !event.state.you) return;
      report({ type: "joined", id: event.state.you.id });
      if (host && !event.state.match && event.state.phase === "countdown") run.start();
    },
  });
  self.onmessage = () => run.leave();
  run.done.then(
    () => report({ type: "left" }),
    (error: Error) => report({ type: "left", why: error.message }),
  );
};
