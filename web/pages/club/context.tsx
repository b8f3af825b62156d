/** What every part of a club's pages is given, and the words that they share. */
import "./club.css";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { ClubState, EventInfo, Rating } from "../../../engine/protocol/clubs.ts";
import type { Format } from "../../../engine/protocol/limits.ts";
import { ErrorPage, Frame } from "../../components/frame.tsx";
import { Notice } from "../../components/widgets.tsx";
import { type ClubSession, takeClubSession } from "../../session/club-session.ts";
import { inWords } from "../../session/network.ts";

export interface ClubContext {
  session: ClubSession;
  state: ClubState;
}

export function useClubSession(id: string): ClubSession {
  const [session, release] = useMemo(() => takeClubSession(id.toLowerCase()), [id]);
  useEffect(() => release, [release]);
  return session;
}

/** One of the club's routes, fetched again whenever `version` changes. It is null if that failed. */
export function useClubData<Answer>(
  session: ClubSession,
  path: string,
  version: unknown = 0,
): Answer | null | undefined {
  const [data, setData] = useState<{ path: string; answer: Answer | null }>();
  useEffect(() => {
    let isLatest = true;
    session.call<Answer>("GET", path).then((answer) => isLatest && setData({ path, answer }));
    return () => {
      isLatest = false;
    };
  }, [path, version]);
  return data?.path === path ? data.answer : undefined;
}

/** Draws its children once the club has answered, and until then says what is being waited for. */
export function WithClub({
  session,
  children,
}: {
  session: ClubSession;
  children(at: ClubContext): ComponentChildren;
}) {
  const [state, fault, news] = [session.state.value, session.fault.value, session.news.value];
  if (fault?.code === "not_found") {
    return (
      <ErrorPage title="No such club">The link may be mistyped, or the club deleted or unused for too long.</ErrorPage>
    );
  }
  if (!state)
    return fault ? (
      <ErrorPage title="Trying to connect">{inWords(fault)} This page will keep trying.</ErrorPage>
    ) : (
      <Frame />
    );
  const dismiss = () => {
    session.news.value = null;
  };
  return (
    <>
      <div class="notices" role="alert">
        {news ? (
          <Notice choices={{ OK: dismiss }}>{news}</Notice>
        ) : (
          session.isDown.value && (
            <Notice>{fault?.retryAt ? inWords(fault) : "The connection is down. Reconnecting…"}</Notice>
          )
        )}
      </div>
      {children({ session, state })}
    </>
  );
}

export const FORMAT_NAMES: Record<Format, string> = {
  swiss: "Swiss",
  "round-robin": "Round-robin",
  knockout: "Knockout",
  ladder: "Ladder",
};

export const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);

/** From its id, which spares a club's pages from loading the game. */
export const gameName = capitalised;

export const eventTitle = ({ game, format }: Pick<EventInfo, "game" | "format">): string =>
  `${gameName(game)} · ${FORMAT_NAMES[format]}`;

export function pointsInWords(points: number): string {
  if (points % 1 === 0.5) return `${points > 1 ? Math.floor(points) : ""}½`;
  return String(Math.round(points * 100) / 100);
}

/** A question mark is the usual sign of a rating that is still uncertain. */
export const RatingText = ({ rating }: { rating?: Rating }) =>
  rating?.provisional ? <span title="Provisional">{rating.rating}?</span> : (rating?.rating ?? "–");

export const dayOf = (time: number): string => new Date(time).toLocaleDateString([], { dateStyle: "medium" });

export const nameIn = ({ standings }: EventInfo, id: string): string =>
  standings.find((each) => each.id === id)?.name ?? "";

/** Who has won an event that is over. Nobody has, if it was ended before anybody scored. */
export const winnersOf = ({ standings }: EventInfo): string[] =>
  standings.filter(({ rank, points }) => rank === 1 && points > 0).map(({ name }) => name);
