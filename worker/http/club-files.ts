/** What a club's host saves: standings and results for a spreadsheet, and the whole club. */
import { stringify } from "csv-stringify/browser/esm/sync";
import type { EventInfo, StandingInfo } from "../../engine/protocol/clubs.ts";

/** The mark tells Excel that it is UTF-8, and a name that looks like a formula is kept as text. */
const csv = (rows: object[], columns: string[]) =>
  stringify(rows, { header: true, columns, bom: true, escape_formulas: true, record_delimiter: "windows" });

export const standingsCsv = (standings: StandingInfo[]): string =>
  csv(standings, ["rank", "name", "points", "played", ...(standings[0]?.tiebreak === undefined ? [] : ["tiebreak"])]);

/** A row for each player of each pairing, so that it has the same columns for any number of seats. */
export function resultsCsv({ pairings, standings }: EventInfo): string {
  const names = new Map(standings.map(({ id, name }) => [id, name]));
  const rows = pairings.flatMap(({ round, number, players, points, how }) =>
    players.map((id, seat) => ({
      round,
      pairing: number,
      seat: seat + 1,
      name: names.get(id),
      points: points?.[seat],
      how,
    })),
  );
  return csv(rows, ["round", "pairing", "seat", "name", "points", "how"]);
}

/** The whole club as JSON. Its matches can outgrow an object's memory, so they come a page at a time. */
export function archiveStream(archive: object, matchesAfter: (number: number) => Promise<string[]>): ReadableStream {
  let sent = 0;
  const text = new ReadableStream<string>({
    start: (stream) => stream.enqueue(`${JSON.stringify(archive).slice(0, -1)},"matches":[`),
    async pull(stream) {
      const page = await matchesAfter(sent);
      stream.enqueue(page.length === 0 ? "]}\n" : `${sent > 0 ? "," : ""}\n${page.join(",\n")}`);
      sent += page.length;
      if (page.length === 0) stream.close();
    },
  });
  return text.pipeThrough(new TextEncoderStream());
}
