import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { type ApiError, listMatches, readTable, socketAddress } from "../../../client/api.ts";
import { Connection } from "../../../client/connection.ts";
import type { State } from "../../../engine/protocol/schemas.ts";

export interface Series {
  state?: State;
  /** When that state came, by `performance.now()`. */
  heardAt: number;
  /** Matches won, by person. */
  wins: ReadonlyMap<string, number>;
  /** There is no such table. */
  missing: boolean;
}

/** Watches a table. A state has the score only of those who are still there, so the others' is kept here. */
export function useSeries(id: string): Series {
  const [series, setSeries] = useState<Series>({ heardAt: 0, wins: new Map(), missing: false });
  useLayoutEffect(() => {
    const connection = new Connection({
      socket: socketAddress(location.origin, id),
      onState(state) {
        const present = state.people.map((person) => [person.id, person.won] as const);
        setSeries(({ wins }) => ({
          state,
          heardAt: performance.now(),
          wins: new Map([...wins, ...present]),
          missing: false,
        }));
      },
    });
    // A socket that fails gives no reason.
    readTable(location.origin, id).catch(({ code }: ApiError) => {
      if (code !== "not_found") return;
      connection.close();
      setSeries((before) => ({ ...before, missing: true }));
    });
    return () => connection.close();
  }, [id]);

  const { match, people = [] } = series.state ?? {};
  const gone =
    match?.seats.filter((seat) => !people.some((person) => person.id === seat.id)).map((seat) => seat.id) ?? [];
  // Those who left before this page was watching have only the list of matches to speak for them.
  const unknown = gone.filter((person) => !series.wins.has(person));
  useEffect(() => {
    if (unknown.length === 0) return;
    winnersAt(id).then(
      (winners) => {
        const counts = unknown.map((person) => [person, winners.filter((winner) => winner === person).length] as const);
        setSeries((before) => ({ ...before, wins: new Map([...counts, ...before.wins]) }));
      },
      () => {},
    );
  }, [unknown.join()]);
  return series;
}

async function winnersAt(table: string): Promise<(string | undefined)[]> {
  const winners = [];
  for (let before: number | undefined; before !== 1; ) {
    const matches = await listMatches(location.origin, table, before);
    winners.push(...matches.map(({ seats, result }) => seats[result.winner ?? -1]?.id));
    before = matches.at(-1)?.number ?? 1;
  }
  return winners;
}
