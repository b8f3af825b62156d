import { useLayoutEffect, useRef } from "preact/hooks";
import type { State } from "../../engine/protocol/schemas.ts";
import { withAnotherBot } from "../components/level-select.tsx";
import { type OwnBot, updateVisit, visitTo } from "../storage.ts";
import type { BotSpec, Report } from "./bot-worker.ts";

export interface Bots {
  all: readonly OwnBot[];
  add(): void;
  sendAway(bot: OwnBot): void;
}

/**
 * Keeps a Web Worker running for each of this tab's bots. They stop with the page but don't leave the table, so
 * that after a reload they have their seats again. `notify` is given whatever the visitor should know.
 */
export function useBots(table: string, state: State | null, notify: (news: string) => void): Bots {
  const visit = visitTo(table);
  const all = visit.value.bots ?? [];
  const workers = useRef(new Map<string, Worker>()).current;
  /** The match that was last seen running, and whether the bots' owner was at the table during it. */
  const seen = useRef<{ match?: number; withOwner?: boolean }>({});

  const change = (key: string, to: (bot: OwnBot) => OwnBot[]) =>
    updateVisit(visit, { bots: visit.value.bots?.flatMap((bot) => (bot.key === key ? to(bot) : [bot])) });

  function spawn(bot: OwnBot) {
    const worker = new Worker(new URL("./bot-worker.ts", import.meta.url), { type: "module" });
    const gone = (why?: string) => {
      worker.terminate();
      workers.delete(bot.key);
      change(bot.key, () => []);
      if (why) notify(`${bot.name} could not play. ${why}`);
    };
    worker.onmessage = ({ data }: MessageEvent<Report>) =>
      data.type === "joined" ? change(bot.key, (known) => [{ ...known, id: data.id }]) : gone(data.why);
    worker.onerror = () => gone("Reload the page, and add it again.");
    worker.postMessage({ ...bot, table, host: visit.value.host } satisfies BotSpec);
    workers.set(bot.key, worker);
  }

  function sendAway({ key }: OwnBot) {
    workers.get(key)?.postMessage("leave");
    change(key, () => []);
  }

  // The first state shows that the table exists, and that its host is first in the queue.
  useLayoutEffect(() => {
    if (state) for (const bot of all) if (!workers.has(bot.key)) spawn(bot);
  }, [all, !state]);

  useLayoutEffect(() => () => workers.forEach((worker) => void worker.terminate()), []);

  // Forgotten bots would play each other for ever. This is a layout effect because a hidden tab paints nothing.
  useLayoutEffect(() => {
    if (!state) return;
    const match = state.match?.turn ? state.match.number : undefined;
    if (match !== seen.current.match) {
      const unseated = seen.current.withOwner && !state.you;
      if (seen.current.match && all.length > 0 && (unseated || document.hidden)) {
        all.forEach(sendAway);
        if (!unseated) notify("Your bots left when the match ended, because this tab was hidden.");
      }
      seen.current = { match };
    }
    if (match && state.you) seen.current.withOwner = true;
  }, [state]);

  return { all, sendAway, add: () => updateVisit(visit, { bots: withAnotherBot(visit.value.bots) }) };
}
