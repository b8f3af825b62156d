import { useLayoutEffect, useRef } from "preact/hooks";
import type { State } from "../../engine/protocol.ts";
import { useStored } from "../visitor/stored.ts";
import { amend, type OwnBot, visitTo } from "../visitor/visit.ts";
import { withAnotherBot } from "./level.tsx";
import type { Report, Summons } from "./worker.ts";

export interface Bots {
  all: readonly OwnBot[];
  add(): void;
  sendAway(bot: OwnBot): void;
}

/**
 * Keeps a Web Worker running for each of this tab's bots. They stop with the page but don't leave the table, so
 * that after a reload they have their seats again. `tell` is given whatever the visitor should know.
 */
export function useBots(table: string, state: State | null, tell: (news: string) => void): Bots {
  const visit = visitTo(table);
  const all = useStored(visit).bots ?? [];
  const workers = useRef(new Map<string, Worker>()).current;
  /** The match that was last seen running, and whether the bots' owner was at the table during it. */
  const seen = useRef<{ match?: number; withOwner?: boolean }>({});

  const change = (key: string, to: (bot: OwnBot) => OwnBot[]) =>
    amend(visit, { bots: visit.value.bots?.flatMap((bot) => (bot.key === key ? to(bot) : [bot])) });

  function summon(bot: OwnBot) {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const gone = (why?: string) => {
      worker.terminate();
      workers.delete(bot.key);
      change(bot.key, () => []);
      if (why) tell(`${bot.name} could not play. ${why}`);
    };
    worker.onmessage = ({ data }: MessageEvent<Report>) =>
      data.type === "joined" ? change(bot.key, (known) => [{ ...known, id: data.id }]) : gone(data.why);
    worker.onerror = () => gone("Reload the page, and add it again.");
    worker.postMessage({ ...bot, table, host: visit.value.host } satisfies Summons);
    workers.set(bot.key, worker);
  }

  function sendAway({ key }: OwnBot) {
    workers.get(key)?.postMessage("leave");
    change(key, () => []);
  }

  // The first state shows that the table exists, and that its host is first in line.
  useLayoutEffect(() => {
    if (state) for (const bot of all) if (!workers.has(bot.key)) summon(bot);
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
        if (!unseated) tell("Your bots left when the match ended, because this tab was hidden.");
      }
      seen.current = { match };
    }
    if (match && state.you) seen.current.withOwner = true;
  }, [state]);

  return { all, sendAway, add: () => amend(visit, { bots: withAnotherBot(visit.value.bots) }) };
}
