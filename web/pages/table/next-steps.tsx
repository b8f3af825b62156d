import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { counted } from "../../components/match/words.ts";
import { DialogButton } from "../../components/widgets.tsx";
import type { TableContext } from "./context.ts";
import { TimeLeft } from "./status.tsx";

const OFFER_BOT_MS = 4000;

/** Whether somebody has been `alone` for long enough to be offered a bot. */
function useAloneForAWhile(alone: boolean): boolean {
  const [offersBot, setWaited] = useState(false);
  useEffect(() => {
    setWaited(false);
    const timer = setTimeout(() => setWaited(alone), OFFER_BOT_MS);
    return () => clearTimeout(timer);
  }, [alone]);
  return alone && offersBot;
}

/** What somebody who is not in a running match is waiting for, and what they can do about it. */
export function NextSteps({ session, state, ui, bots }: TableContext) {
  const { role } = session.visit.value;
  const { match, table, you, startsAt } = state;
  const present = state.people.filter((person) => person.present).length;
  const running = state.phase === "playing";
  const offersBot = useAloneForAWhile(
    table.listed && !running && you !== null && present === 1 && bots.all.length === 0,
  );
  const played = typeof you?.seat === "number";
  const mayStart = you && !running && !table.listed && present >= ui.game.minPlayers;

  // The hand has just gone, and may have taken the focus with it. On a phone, "Resign" was far below the result.
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!played || document.activeElement !== document.body) return;
    section.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);

  function outlook() {
    if (running) {
      if (you) return played ? "You are out, and in line for the next match." : "You are in line for the next match.";
      return role ? "You are watching." : "A match is under way. Join for the next, or just watch.";
    }
    if (startsAt !== null) {
      return (
        <span>
          {match ? "Next match" : "Starting"} in <TimeLeft connection={session.connection} until={startsAt} />
        </span>
      );
    }
    if (offersBot) return "Nobody else has come yet. Play a bot meanwhile?";
    return `Waiting for ${counted(table.settings.minPlayers - present, present > 0 ? "more player" : "player")}…`;
  }

  // Each of these gives its place to another, which the second half of a double click must not press.
  const button = (label: string, act: () => void, kind?: string) => (
    <button key={label} type="button" class={kind} onClick={({ detail }) => detail > 1 || act()}>
      {label}
    </button>
  );

  return (
    <section ref={section} class="controls" aria-label="What next" tabIndex={-1}>
      <p class="hint">{outlook()}</p>
      <div class="hand">
        {!you && button(running ? "Play next match" : "Play", () => session.play(), role ? "" : "primary")}
        {!you && !role && button("Watch", () => session.watch())}
        {offersBot && button("Play a bot", bots.add, "primary")}
        {mayStart && button(played ? "Play again now" : "Start now", () => session.ask("start"), "primary")}
        {you && button("Sit out", () => session.watch(), match || mayStart ? "" : "plain")}
        {match?.result && match.log.events.some(({ type }) => type === "move") && (
          <a class="button" href={`/t/${table.id}/${match.number}`}>
            Replay
          </a>
        )}
      </div>
    </section>
  );
}

export const Resign = ({ session }: TableContext) => (
  <DialogButton label="Resign" class="plain" title="Resign this match?">
    <p>You will stay at the table for the next one.</p>
    <form method="dialog" class="row">
      <button type="submit" class="danger" onClick={() => session.ask("resign")}>
        Yes, resign
      </button>
      <button type="submit">Play on</button>
    </form>
  </DialogButton>
);
