import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { wasPlayed } from "../../../engine/match/history.ts";
import type { State } from "../../../engine/protocol/schemas.ts";
import { withAnotherBot } from "../../components/level-select.tsx";
import { counted } from "../../components/match/words.ts";
import { TimeLeft } from "../../components/time-left.tsx";
import { DialogButton } from "../../components/widgets.tsx";
import { timeOfDay } from "../../session/network.ts";
import { queue } from "../../session/queue.ts";
import { ownId, updateVisit } from "../../storage.ts";
import type { TableContext } from "./context.ts";

const OFFER_BOT_MS = 4000;
/** Longer than the gap between the two halves of a double tap. */
const SETTLE_MS = 600;

/** Whether `value` has been as it is for so long. */
function useSteady(value: unknown, ms: number): boolean {
  const [steady, setSteady] = useState<{ value: unknown }>();
  useEffect(() => {
    const timer = setTimeout(() => setSteady({ value }), ms);
    return () => {
      clearTimeout(timer);
      setSteady(undefined);
    };
  }, [value]);
  return steady !== undefined && steady.value === value;
}

export const addBot = ({ session }: TableContext): void =>
  updateVisit(session.visit, { bots: withAnotherBot(session.bots.all) });

/** Whether more want to play than the table seats, the visitor among them. */
function isOversubscribed({ people, you, table }: State): boolean {
  const present = people.filter((person) => person.present).length;
  return present + (you ? 0 : 1) > table.settings.maxPlayers;
}

/** What somebody who is not in a running match is waiting for. */
function Outlook({ session, state, offersBot }: TableContext & { offersBot: boolean }) {
  const { match, table, you, startsAt, series, pausedUntil } = state;
  const present = state.people.filter((person) => person.present).length;
  const timeTo = (until: number) => <TimeLeft clock={session.connection} until={until} />;
  if (state.phase === "playing") {
    if (!you)
      return session.visit.value.role || series
        ? "You are watching."
        : "A match is under way. Join for the next, or just watch.";
    if (you.seat === null) return "You are in line for the next match.";
    return series ? "You are out of this match." : "You are out, and in line for the next match.";
  }
  if (series?.over) return "This table has played its matches.";
  if (pausedUntil) return `This table has used up today's allowance. It plays again from ${timeOfDay(pausedUntil)}.`;
  if (startsAt !== null && !series && isOversubscribed(state)) {
    const seats = counted(table.settings.maxPlayers, "seat");
    if (!you) return `All ${seats} are taken. Join to take turns, or watch.`;
    return (
      <span>
        {present} people share {seats}, so you may sit out the match in {timeTo(startsAt)}
      </span>
    );
  }
  if (startsAt !== null)
    return (
      <span>
        {match ? "Next match" : "Starting"} in {timeTo(startsAt)}
      </span>
    );
  const missing = counted(
    (series?.invited.length ?? table.settings.minPlayers) - present,
    present > 0 ? "more player" : "player",
  );
  if (series?.waitUntil)
    return (
      <span>
        Waiting for {missing}, who will forfeit in {timeTo(series.waitUntil)}
      </span>
    );
  if (queue.value.from === table.id) return "Looking for somebody else to play…";
  return offersBot ? "Nobody else has come yet. Play a bot meanwhile?" : `Waiting for ${missing}…`;
}

/** The outlook, and what can be done about it. */
export function NextSteps(at: TableContext) {
  const { session, state, ui } = at;
  const { role, club } = session.visit.value;
  const { match, table, you, series, people } = state;
  const present = people.filter((person) => person.present).length;
  const running = state.phase === "playing";
  const isAlone = table.listed && !running && you !== null && present === 1 && session.bots.all.length === 0;
  const offersBot = useSteady(isAlone, OFFER_BOT_MS) && isAlone;
  const played = typeof you?.seat === "number";
  const isUpToYou =
    session.isHost || (you && (table.host ? !people.some(({ id }) => id === table.host) : !table.listed));
  const mayStart = isUpToYou && !running && !series && !state.pausedUntil && present >= ui.game.minPlayers;
  const mayJoin = !you && (!series || (!series.over && series.invited.includes(ownId.value)));

  const choices = Object.entries({
    [running && !series ? "Play next match" : "Play"]: mayJoin && {
      act: () => session.play(),
      kind: role ? "" : "primary",
    },
    Watch: mayJoin && !role && { act: () => session.watch(), kind: "" },
    "Play a bot": offersBot && { act: () => addBot(at), kind: "primary" },
    [played ? "Play again now" : "Start now"]: mayStart && { act: () => session.start(), kind: "primary" },
    "Sit out": you && !series && { act: () => session.watch(), kind: match || mayStart ? "" : "plain" },
  }).flatMap(([label, choice]) => (choice ? [{ label, ...choice }] : []));
  const hasReplay = match?.result && wasPlayed(match.log.events);
  // These take the place of what was just pressed, so the second half of a double tap would land on one.
  const isSettled = useSteady([...choices.map(({ label }) => label), hasReplay].join(), SETTLE_MS);

  // The hand has just gone, and may have taken the focus with it. On a phone, "Resign" was far below the result.
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (played && document.activeElement === document.body) scrollTo(0, 0);
  }, []);
  useEffect(() => {
    if (document.activeElement === document.body && navigator.userActivation?.hasBeenActive) {
      section.current?.focus({ preventScroll: true });
    }
  }, [choices.length, you === null]);

  return (
    <section ref={section} class="controls" aria-label="What next" tabIndex={-1}>
      <p class="hint">
        <Outlook {...at} offersBot={offersBot} />
      </p>
      <div class={isSettled ? "hand next" : "hand next unsettled"}>
        {choices.map(({ label, act, kind }) => (
          <button key={label} type="button" class={kind} onClick={({ detail }) => detail > 1 || act()}>
            {label}
          </button>
        ))}
        {club && (!you || series?.over) && (
          <a class="button" href={`/c/${club}`}>
            Standings
          </a>
        )}
        {hasReplay && (
          <a class="button" href={`/t/${table.id}/${match.number}`}>
            Replay
          </a>
        )}
      </div>
    </section>
  );
}

export const Resign = ({ session, state }: TableContext) => (
  <DialogButton label="Resign" class="plain" title="Resign this match?">
    <p>{state.series ? "It counts as a loss." : "You will stay at the table for the next one."}</p>
    <form method="dialog" class="row">
      <button type="submit" class="danger" onClick={() => session.resign()}>
        Yes, resign
      </button>
      <button type="submit">Play on</button>
    </form>
  </DialogButton>
);
