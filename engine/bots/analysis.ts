import { unwrap } from "../checked.ts";
import { type Game, type Move, NOBODY, observe, readMove } from "../games/game.ts";
import type { MatchHistory } from "../match/history.ts";
import { type Random, seeded } from "../random.ts";
import { spending } from "./budget.ts";
import { solverFor } from "./solver.ts";
import { strategyOf } from "./strategies/list.ts";
import { bestMove, candidates, createTree, growTree, type Tree } from "./tree.ts";
import type { Assessment, Verdict } from "./verdict.ts";

/** One position under analysis. `samplePosition` gives it as somebody knows it. */
interface Subject {
  game: Game;
  seats: number;
  samplePosition: () => unknown;
  random: Random;
  playouts: number;
}

/** A proof is worth this many times the effort of an estimate. */
const EFFORT_FOR_A_PROOF = 8;

/**
 * Assesses the histories of a finished match one by one, with `playouts` for each search. The same match always gets
 * the same figures.
 */
export function* analyse(game: Game, histories: readonly MatchHistory[], playouts: number): Generator<Assessment> {
  if (game.turn(histories[histories.length - 1].position) !== NOBODY) throw new Error("The match is not finished.");
  for (const [index, { seats, position, events }] of histories.entries()) {
    const next = histories[index + 1]?.events[events.length];
    const played = next?.type === "move" ? unwrap(readMove(game, position, next.move)) : null;
    const subject = { game, seats, samplePosition: () => position, random: seeded(index), playouts };
    yield assess(subject, played);
  }
}

function assess(subject: Subject, played: Move | null): Assessment {
  const { game, seats } = subject;
  const position = subject.samplePosition();
  const sure = sureWinner(subject, position);
  if (sure !== undefined) {
    const chances = Array.from({ length: seats }, (_, seat) => Number(seat === sure.winner));
    return { chances, verdict: played === null ? null : exactVerdict(subject, played, sure.move) };
  }
  const tree = search(subject, candidates(game, position));
  const chances = tree.wins.map((wins) => wins / tree.playouts);
  if (played === null) return { chances, verdict: null };
  if (strategyOf(game).open) return { chances, verdict: estimatedVerdict(subject, played, bestMove(tree)) };

  // With a generator of its own, nothing that was hidden from the player has any bearing on the verdict.
  const random = seeded(0);
  const observation = observe(game, position, seats);
  const seen = { ...subject, random, samplePosition: () => game.samplePosition(observation, random) };
  const best = bestMove(search(seen, candidates(game, seen.samplePosition())));
  return { chances, verdict: estimatedVerdict(seen, played, best) };
}

/** Who has won, or can be shown to have a forced win; and how, if it is their turn. */
function sureWinner(
  { game, seats, playouts }: Subject,
  position: unknown,
): { winner: number | null; move?: Move } | undefined {
  const turn = game.turn(position);
  if (turn === NOBODY) return game.result(position);
  const spend = spending({ playouts: EFFORT_FOR_A_PROOF * playouts });
  const move = solverFor(game, position, turn)?.winningMove(position, spend);
  if (typeof move === "number") return { winner: turn, move };
  for (let seat = 0; seat < seats && move === null; seat++) {
    if (seat !== turn && solverFor(game, position, seat)?.wins(position, spend)) return { winner: seat };
  }
  return undefined;
}

/** Without a winning move, the player was lost whatever they did. */
function exactVerdict(subject: Subject, played: Move, winning: Move | undefined): Verdict {
  if (winning === undefined) return compare(subject, played, 0, played, 0);
  return compare(subject, played, prospects(subject, played), winning, 1);
}

/** Each move gets a fresh search of the same size, so that having been chosen is no advantage. */
function estimatedVerdict(subject: Subject, played: Move, best: Move): Verdict {
  const ofPlayed = prospects(subject, played);
  return compare(subject, played, ofPlayed, best, best === played ? ofPlayed : prospects(subject, best));
}

function compare(
  { game, samplePosition }: Subject,
  played: Move,
  ofPlayed: number,
  other: Move,
  ofOther: number,
): Verdict {
  const actual = { move: game.writeMove(played), prospects: ofPlayed };
  const best = ofOther > ofPlayed ? { move: game.writeMove(other), prospects: ofOther } : actual;
  return { seat: game.turn(samplePosition()), played: actual, best };
}

function prospects(subject: Subject, move: Move): number {
  const { game, samplePosition } = subject;
  if (strategyOf(game).open) {
    const after = game.copy(samplePosition());
    game.play(after, move);
    const winner = sureWinner(subject, after)?.winner;
    if (typeof winner === "number") return Number(winner === game.turn(samplePosition()));
  }
  const [{ score, visits }] = search({ ...subject, playouts: subject.playouts / 2 }, [move]).first;
  return score / visits;
}

function search({ game, seats, samplePosition, random, playouts }: Subject, moves: readonly Move[]): Tree {
  const tree = createTree(game, seats, samplePosition, moves);
  growTree(tree, random, spending({ playouts }));
  return tree;
}
