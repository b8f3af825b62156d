import type { Match, State } from "../../engine/protocol.ts";

/** What happens to a bot at a table, for whoever shows it. */
export type BotEvent =
  | { type: "joined"; state: State }
  /** It has a seat in a match that is running. */
  | { type: "seated"; match: Match; seat: number }
  /** The table has accepted its move. */
  | { type: "moved"; move: string; ms: number }
  | { type: "illegal"; move: string; why: string }
  /** Its answer came when the turn was over, and was not played. */
  | { type: "late"; move: string; ms: number; allowedMs: number }
  | { type: "threw"; error: unknown }
  /** The clock played for it. `unanswered` says that it was still thinking. */
  | { type: "clock"; move: string; unanswered: boolean }
  | { type: "out"; reason: string }
  | { type: "ended"; match: Match; seat: number }
  /** The table unseated it for leaving its moves to the clock, and it is joining again. */
  | { type: "idle" }
  | { type: "dropped" | "reconnected" };
