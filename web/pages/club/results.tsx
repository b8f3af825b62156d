/** An event's standings, pairings and bracket, for the club's pages and its big screen alike. */
import type { ComponentChildren } from "preact";
import type { EventInfo, MemberInfo, PairingInfo } from "../../../engine/protocol/clubs.ts";
import { nameIn, pointsInWords, RatingText } from "./context.tsx";

interface StandingsProps {
  event: EventInfo;
  members: readonly MemberInfo[];
  /** With the club's id, each name leads to its member's page. */
  club?: string;
  you?: string;
  /** Only these places, counted from 0. */
  range?: [from: number, to: number];
}

export function Standings({ event, members, club, you, range = [0, Infinity] }: StandingsProps) {
  const ratingOf = (id: string) => members.find((each) => each.id === id)?.ratings[event.game];
  return (
    <table class="standings" aria-label="Standings">
      <thead>
        <tr>
          <th scope="col">Rank</th>
          <th scope="col">Name</th>
          <th scope="col">Points</th>
          {event.format === "swiss" ? (
            <th scope="col" title="The sum of the opponents' points">
              Tie-break
            </th>
          ) : (
            <th scope="col">Played</th>
          )}
          <th scope="col">Rating</th>
        </tr>
      </thead>
      <tbody>
        {event.standings.slice(...range).map(({ id, rank, name, points, played, tiebreak }) => (
          <tr key={id} aria-current={id === you}>
            <td>{rank}</td>
            <th scope="row">
              {club ? (
                <a href={`/c/${club}/members/${id}`} dir="auto">
                  {name}
                </a>
              ) : (
                <bdi>{name}</bdi>
              )}
            </th>
            <td>
              <b>{pointsInWords(points)}</b>
            </td>
            <td>{pointsInWords(tiebreak ?? played)}</td>
            <td>
              <RatingText rating={ratingOf(id)} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const HOW = { bye: "bye", forfeit: "forfeit", settled: "settled", played: "" };

/** A pairing's players, each with their points once it is decided. */
export function PairingRow({
  event,
  pairing,
  children,
}: {
  event: EventInfo;
  pairing: PairingInfo;
  children?: ComponentChildren;
}) {
  const { players, points, how, advances } = pairing;
  const hasWon = (seat: number) =>
    advances ? players[seat] === advances : points?.every((each, other) => other === seat || each < points[seat]);
  return (
    <li class="pairing">
      <div>
        {players.map((id, seat) => (
          <p key={id} class={hasWon(seat) ? "won" : undefined}>
            <bdi>{nameIn(event, id)}</bdi>
            {points && (how !== "bye" || points[seat] > 0) && <span>{pointsInWords(points[seat])}</span>}
          </p>
        ))}
      </div>
      {how && HOW[how] && <span class="tag">{HOW[how]}</span>}
      {children}
    </li>
  );
}

export const roundName = ({ format, rounds }: EventInfo, round: number): string =>
  (format === "knockout" && ["Final", "Semi-finals", "Quarter-finals"][(rounds ?? 0) - round]) || `Round ${round}`;

/** `event` has the pairings of all its rounds. Those still to come are drawn empty. */
export function Bracket({ event, firstRound = 1 }: { event: EventInfo; firstRound?: number }) {
  const last = event.rounds ?? 0;
  const rounds = Array.from({ length: last - firstRound + 1 }, (_, n) => firstRound + n);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <section class="bracket" aria-label="Bracket" tabIndex={0}>
      {rounds.map((round) => {
        const pairings = event.pairings.filter((each) => each.round === round);
        return (
          <div key={round}>
            <h3>{roundName(event, round)}</h3>
            <ol>
              {Array.from({ length: 2 ** (last - round) }, (_, place) =>
                pairings[place] ? (
                  <PairingRow key={place} event={event} pairing={pairings[place]} />
                ) : (
                  <li key={place} class="pairing quiet">
                    To come
                  </li>
                ),
              )}
            </ol>
          </div>
        );
      })}
    </section>
  );
}
