import { stringify } from "csv-stringify/sync";
import { levelReached, type Results } from "./results.ts";

const COLUMNS = ["rank", "name", "score", "low", "high", "wins", "matches", "faults", "level", "entry", "note"];

const rounded = (share?: number | null) => (typeof share === "number" ? Number(share.toFixed(4)) : null);

/** A row for each entry, playing or not. Scores run from 0 to 1, as in the JSON. */
export function gradebook({ players, rejected }: Results): string {
  const rows = [
    ...players.map((player) => ({
      ...player,
      score: rounded(player.score),
      low: rounded(player.interval?.[0]),
      high: rounded(player.interval?.[1]),
      level: levelReached(player),
      entry: player.entry ?? player.player,
      note: player.notes.join(" "),
    })),
    ...rejected.map(({ name, entry, reason }) => ({ name, entry, matches: 0, note: reason })),
  ];
  // Without the byte-order mark, Excel garbles accents. Where it splits at semicolons, quotes keep a name in one cell.
  const forSpreadsheets = { bom: true, escape_formulas: true, quoted_match: /[;\t]/, record_delimiter: "windows" };
  return stringify(rows, { header: true, columns: COLUMNS, ...forSpreadsheets });
}
