/** What the analysis makes of one position of a match. */
export interface Assessment {
  /** Each seat's chance of winning, with nothing hidden. What is left over is the chance that nobody wins. */
  chances: number[];
  /** On the move that was played from here, if one was. */
  verdict: Verdict | null;
}

/** A move, evaluated by what its player could see. `best` is the move itself when none was found to be better. */
export interface Verdict {
  seat: number;
  played: Option;
  best: Option;
}

interface Option {
  move: string;
  /** The player's chance of winning after it, plus an equal share of the chance that nobody does. */
  prospects: number;
}

/** A move counts from 1, so move N is played from the position of index N - 1. */
export interface Mistake extends Verdict {
  number: number;
}

/** Two estimates of equally good moves seldom differ by this much. */
const LEAST_COST = 0.15;
const MOST_MISTAKES = 5;

export const costOf = ({ played, best }: Verdict): number => best.prospects - played.prospects;

/** The few moves that cost their players most, in the order of play. */
export const costliest = (assessments: readonly Assessment[]): Mistake[] =>
  assessments
    .flatMap(({ verdict }, index) =>
      verdict && costOf(verdict) >= LEAST_COST ? [{ ...verdict, number: index + 1 }] : [],
    )
    .sort((a, b) => costOf(b) - costOf(a))
    .slice(0, MOST_MISTAKES)
    .sort((a, b) => a.number - b.number);
