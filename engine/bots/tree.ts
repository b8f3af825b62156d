import { draw, type Game, type Move, NOBODY } from "../game.ts";
import type { Random } from "../random.ts";
import type { Spend } from "./budget.ts";
import { playOut, worth } from "./playout.ts";

/** A line of moves from the root. What was hidden or drawn along it differs from one visit to the next. */
interface Node {
  move: Move;
  /** Who made the move, and what the visits have been worth to them in all. */
  seat: number;
  score: number;
  visits: number;
  /** How often the move could have been chosen: less often than its parent was visited, if it needs luck. */
  offered: number;
  children: Node[] | null;
}

export interface Tree {
  game: Game;
  seats: number;
  root: Node;
  size: number;
  /** For each of the root's moves, how often each seat has won after it. */
  wins: Map<Move, number[]>;
}

/** About 30 MB. Past it, the tree stops growing and its figures go on improving. */
export const MOST_NODES = 300_000;
const VISITS_BEFORE_GROWING = 8;
const EXPLORATION = 0.5;
const PLAYOUTS_IN_A_WORLD = 8;

const makeNode = (move: Move): Node => ({ move, seat: NOBODY, score: 0, visits: 0, offered: 0, children: null });

export const candidates = (game: Game, position: unknown): Move[] =>
  game.strategy?.candidates?.(position) ?? game.legal(position);

/** A tree that chooses between these moves. */
export const plant = (game: Game, seats: number, moves: readonly Move[]): Tree => ({
  game,
  seats,
  root: { ...makeNode(0), children: moves.map(makeNode) },
  size: moves.length,
  wins: new Map(moves.map((move) => [move, Array(seats).fill(0)])),
});

/** Monte Carlo tree search. `imagine` gives a position that the root may be, and is asked afresh every few playouts. */
export function grow(tree: Tree, imagine: () => unknown, random: Random, spend: Spend): void {
  const { game } = tree;
  let world = imagine();
  const position = game.copy(world);
  while (spend(PLAYOUTS_IN_A_WORLD)) {
    for (let n = 0; n < PLAYOUTS_IN_A_WORLD; n++) {
      const first = select(tree.root.children ?? []);
      const winner = visit(tree, first, game.copy(world, position), random);
      const wins = tree.wins.get(first.move);
      if (wins && winner !== null) wins[winner]++;
    }
    if (!game.strategy?.open) world = imagine();
  }
}

function visit(tree: Tree, node: Node, position: unknown, random: Random): number | null {
  const { game } = tree;
  const seat = game.turn(position);
  game.play(position, node.move, draw(game, node.move, random));
  const options =
    node.visits < VISITS_BEFORE_GROWING || game.turn(position) === NOBODY ? null : offer(tree, node, position);
  const winner = options ? visit(tree, select(options), position, random) : playOut(game, position, random);
  node.visits++;
  node.score += worth(winner, seat, tree.seats);
  return winner;
}

/** The children that can be played in this position, made if need be; or null if there is no room for them. */
function offer(tree: Tree, node: Node, position: unknown): Node[] | null {
  if (node.children && tree.game.strategy?.open) return node.children;
  const options: Node[] = [];
  const known = node.children;
  for (const move of candidates(tree.game, position)) {
    let child = known?.find((each) => each.move === move);
    if (!child) {
      if (known === node.children && tree.size >= MOST_NODES) return null;
      child = makeNode(move);
      node.children ??= [];
      node.children.push(child);
      tree.size++;
    }
    options.push(child);
  }
  return options;
}

function select(options: readonly Node[]): Node {
  let best = options[0];
  let most = -1;
  for (const node of options) {
    node.offered++;
    const promise =
      node.visits === 0 ? 9 : node.score / node.visits + EXPLORATION * Math.sqrt(Math.log(node.offered) / node.visits);
    if (promise > most) {
      best = node;
      most = promise;
    }
  }
  return best;
}

/** The move that the search has come to trust most. */
export const favourite = ({ root }: Tree): Move =>
  (root.children ?? []).reduce((best, node) => (node.visits > best.visits ? node : best)).move;
