import { trust } from "../checked.ts";
import { type Game, type Move, NOBODY, readMove, sightOf } from "../game.ts";
import { type Random, seeded } from "../random.ts";
import type { Course } from "../table/course.ts";
import { spending } from "./budget.ts";
import { solverFor } from "./solver.ts";
import { candidates, favourite, grow, plant, type Tree } from "./tree.ts";
import type { Assessment, Verdict } from "./verdict.ts";

/** One position under analysis. `imagine` gives it as somebody knows it. */
interface Study {
  game: Game;
  seats: number;
  imagine: () => unknown;
  random: Random;
  playouts: number;
}

/** A proof is worth this many times the effort of an estimate. */
const EFFORT_FOR_A_PROOF = 8;

/**
 * Assesses the courses of a finished match one by one, with `playouts` for each search. The same match always gets
 * the same figures.
 */
export function* analyse(game: Game, courses: readonly Course[], playouts: number): Generator<Assessment> {
  if (game.turn(courses[courses.length - 1].position) !== NOBODY) throw new Error("The match is not finished.");
  for (const [index, { seats, position, events }] of courses.entries()) {
    const next = courses[index + 1]?.events[events.length];
    const played = next?.type === "move" ? trust(readMove(game, position, next.move)) : null;
    const study = { game, seats, imagine: () => position, random: seeded(index), playouts };
    yield assess(study, played);
  }
}

function assess(study: Study, played: Move | null): Assessment {
  const { game, seats } = study;
  const position = study.imagine();
  const sure = sureWinner(study, position);
  if (sure !== undefined) {
    const chances = Array.from({ length: seats }, (_, seat) => Number(seat === sure.winner));
    return { chances, verdict: played === null ? null : exactVerdict(study, played, sure.move) };
  }
  const tree = search(study, candidates(game, position));
  const chances = tree.wins.map((wins) => wins / tree.playouts);
  if (played === null) return { chances, verdict: null };
  if (game.strategy?.open) return { chances, verdict: estimatedVerdict(study, played, favourite(tree)) };

  // With a generator of its own, nothing that was hidden from the player has any bearing on the verdict.
  const random = seeded(0);
  const sight = sightOf(game, position, seats);
  const seen = { ...study, random, imagine: () => game.imagine(sight, random) };
  const best = favourite(search(seen, candidates(game, seen.imagine())));
  return { chances, verdict: estimatedVerdict(seen, played, best) };
}

/** Who has won, or can be shown to have a forced win; and how, if it is their turn. */
function sureWinner(
  { game, seats, playouts }: Study,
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
function exactVerdict(study: Study, played: Move, winning: Move | undefined): Verdict {
  if (winning === undefined) return compare(study, played, 0, played, 0);
  return compare(study, played, prospects(study, played), winning, 1);
}

/** Each move gets a fresh search of the same size, so that having been chosen is no advantage. */
function estimatedVerdict(study: Study, played: Move, best: Move): Verdict {
  const ofPlayed = prospects(study, played);
  return compare(study, played, ofPlayed, best, best === played ? ofPlayed : prospects(study, best));
}

function compare({ game, imagine }: Study, played: Move, ofPlayed: number, other: Move, ofOther: number): Verdict {
  const actual = { move: game.writeMove(played), prospects: ofPlayed };
  const best = ofOther > ofPlayed ? { move: game.writeMove(other), prospects: ofOther } : actual;
  return { seat: game.turn(imagine()), played: actual, best };
}

function prospects(study: Study, move: Move): number {
  const { game, imagine } = study;
  if (game.strategy?.open) {
    const after = game.copy(imagine());
    game.play(after, move);
    const winner = sureWinner(study, after)?.winner;
    if (typeof winner === "number") return Number(winner === game.turn(imagine()));
  }
  const [{ score, visits }] = search({ ...study, playouts: study.playouts / 2 }, [move]).first;
  return score / visits;
}

function search({ game, seats, imagine, random, playouts }: Study, moves: readonly Move[]): Tree {
  const tree = plant(game, seats, imagine, moves);
  grow(tree, random, spending({ playouts }));
  return tree;
}
