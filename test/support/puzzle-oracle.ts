/** An exhaustive search over the naive rules, which shares nothing with the engine or with the finder of puzzles. */
import { NaiveColours } from "./naive-colours.ts";
import { NaiveTiles } from "./naive-tiles.ts";

function distinct(items, nameOf) {
  const seen = new Set();
  return items.filter((item) => !seen.has(nameOf(item)) && seen.add(nameOf(item)));
}

const CELLS = [..."123456"].flatMap((row) => [..."abcdefghij"].map((column) => column + row));
const apart = (a, b, letter) => Math.abs(a.charCodeAt(letter) - b.charCodeAt(letter));
const AROUND = new Map(CELLS.map((a) => [a, CELLS.filter((b) => apart(a, b, 0) <= 1 && apart(a, b, 1) <= 1)]));
const PLACES = new Map(CELLS.map((cell, place) => [cell, place]));
const COSTS = { double: 3, freedom: 4, replace: 5 };

/** The same rules, but it does not work out a seat's moves twice for one board. That is most of a proof's time. */
class CachedColours extends NaiveColours {
  cache = [];

  play(move, drew) {
    this.cache = [];
    super.play(move, drew);
  }

  /** `legal` tries stones on the board for a Double, which changes its size. */
  singles(seat) {
    this.cache[seat] ??= { size: this.board.size, moves: super.singles(seat) };
    return this.cache[seat].size === this.board.size ? [...this.cache[seat].moves] : super.singles(seat);
  }
}

const colours = {
  Naive: CachedColours,
  copy: (match) =>
    Object.assign(new CachedColours({ stones: [] }), {
      board: new Map(match.board),
      cards: [...match.cards],
      turn: match.turn,
    }),
  draws: [],
  /** A Double is one move in either order. */
  nameOf: (move) => (move.startsWith("double") ? move.split(" ").sort().join(" ") : move),
  isLegal: (match, move) => (move.startsWith("double") ? match.legal() : match.singles(match.turn)).includes(move),

  /** The order only saves time: cells in the open and beside the other player first, and cards last. */
  options(match) {
    const worths = new Map(Object.entries(COSTS).map(([card, cost]) => [card, -cost]));
    function worthOf(word) {
      if (!worths.has(word)) {
        const owners = AROUND.get(word).map((cell) => match.board.get(cell));
        worths.set(word, owners.filter((owner) => owner === undefined).length + 4 * owners.includes(1 - match.turn));
      }
      return worths.get(word);
    }
    return distinct(match.legal(), colours.nameOf)
      .map((move) => ({ move, worth: move.split(" ").reduce((sum, word) => sum + worthOf(word), 0) }))
      .sort((a, b) => b.worth - a.worth)
      .map(({ move }) => move);
  },

  /** Names the position that a move leads to without playing it, so that one met before costs little. */
  keysAfter(match) {
    const { turn, cards } = match;
    const board = CELLS.map((cell) => match.board.get(cell) ?? ".").join("");
    return (move) => {
      const words = move.split(" ");
      const places = words.map((word) => PLACES.get(word)).filter((place) => place !== undefined);
      const stones = places.reduce((text, place) => text.slice(0, place) + turn + text.slice(place + 1), board);
      return `${turn} ${stones} ${cards[turn].filter((card) => card !== words[0])};${cards[1 - turn]}`;
    };
  },
};

const KINDS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** Where a token ends from each point of a tile in the middle of an empty board, which is all that a tile does. */
function pathsOf(tile, rotation) {
  return [0, 1, 2, 3, 4, 5, 6, 7].map((point) => {
    const match = new NaiveTiles({ hands: [[tile]] });
    match.tokens[0] = { cell: "c3", point };
    match.play(`place c3 ${tile} ${rotation}`);
    return JSON.stringify(match.tokens[0]);
  });
}

const FACES = KINDS.flatMap((tile) =>
  [0, 1, 2, 3].map((rotation) => ({ tile, rotation, name: `${tile} ${rotation}` })),
);
const PATHS = new Map(FACES.map(({ tile, rotation, name }) => [name, pathsOf(tile, rotation).join()]));
const UNLIKE_FACES = distinct(FACES, ({ name }) => PATHS.get(name));

const tiles = {
  Naive: NaiveTiles,
  copy(match) {
    const copy = new NaiveTiles(match);
    copy.board = [...match.board];
    copy.tokens = [...match.tokens];
    copy.out = new Set(match.out);
    copy.turn = match.turn;
    return copy;
  },
  draws: KINDS,
  /** Two rotations that give the same paths are one move. */
  nameOf: (move) => move.replace(/\d+ \d$/, (face) => PATHS.get(face)),
  isLegal: (match, move) => match.legal().includes(move),

  /** Tiles are drawn with repeats, so some hand and some draws let a rival lay any run of tiles. */
  options(match, solver) {
    const held = match.turn === solver ? match.hands[solver] : KINDS;
    const { cell } = match.tokens[match.turn];
    const moves = UNLIKE_FACES.filter(({ tile }) => held.includes(tile)).map(({ name }) => `place ${cell} ${name}`);
    // It saves time to start with a move that puts the other player out, which needs both tokens on one cell.
    const other = match.seatsIn.find((seat) => seat !== match.turn);
    const blows =
      match.tokens[other].cell === cell ? moves.filter((move) => after(tiles, match, move).out.has(other)) : [];
    return [...new Set([...blows, ...moves])];
  },
};

export const oracles = { colours, tiles };

/** The match after these moves, each of which must be legal. */
export function replayed(oracle, { setup, plies }) {
  const match = new oracle.Naive(setup);
  for (const { move, drew } of plies) {
    if (!oracle.isLegal(match, move)) throw new Error(`${move} is not legal.`);
    match.play(move, drew);
  }
  return match;
}

export function after(oracle, match, move, drew) {
  const next = oracle.copy(match);
  next.play(move, drew);
  return next;
}

/** The moves after which the seat on turn is sure to win, each by its one name. */
export function winningMoves(oracle, start) {
  const solver = start.turn;
  const known = new Map();

  /** It is tried first with nothing drawn, since a win that needs no new tile is a win with any. */
  function winsAfter(match, move) {
    const next = after(oracle, match, move);
    if (wins(next)) return true;
    const draws = match.turn === solver && next.turn !== null ? oracle.draws : [];
    return draws.length > 0 && draws.every((drew) => wins(after(oracle, match, move, drew)));
  }

  function wins(match) {
    if (match.turn === null) return match.result().winner === solver;
    const keyAfter = oracle.keysAfter?.(match);
    const wanted = match.turn === solver;
    for (const move of oracle.options(match, solver)) {
      const key = keyAfter?.(move);
      const answer = known.get(key) ?? winsAfter(match, move);
      if (key) known.set(key, answer);
      if (answer === wanted) return wanted;
    }
    return !wanted;
  }

  return oracle
    .options(start, solver)
    .filter((move) => winsAfter(start, move))
    .map(oracle.nameOf);
}
