/** How much thinking is allowed. It stops at whichever limit comes first. */
export interface Budget {
  /** With this alone, the same seed gives the same move. */
  playouts?: number;
  /** Asked every few playouts, well under a millisecond apart. */
  timeIsUp?: () => boolean;
}

const PLAYOUTS_WITHOUT_A_LIMIT = 10_000;

/** Takes the cost of some playouts from a budget, and says whether there was any left. Once false, it stays so. */
export type Spend = (playouts: number) => boolean;

export function spending({ playouts, timeIsUp }: Budget): Spend {
  let left = playouts ?? (timeIsUp ? Number.POSITIVE_INFINITY : PLAYOUTS_WITHOUT_A_LIMIT);
  return (cost) => {
    if (!(left > 0) || timeIsUp?.()) {
      left = 0;
      return false;
    }
    left -= cost;
    return true;
  };
}
