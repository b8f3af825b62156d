import { hasBit } from "../bits.ts";
import { any, assign, both, count, keep, none, spread, subtract } from "./cells.ts";
import { DOUBLE, FREEDOM, REPLACE } from "./moves.ts";
import { findRivalsReach, type Player, type Position } from "./position.ts";

/**
 * Stones and unspent cards against the best rival's, plus the lead in territory. A card counts for more cells than a
 * move often gains, because Replacement and Freedom decide the end of a match.
 */
export function judge(position: Position, seat: number): number {
  const { players, seatsIn } = position;
  let best = 0;
  for (let rival = 0; rival < players.length; rival++) {
    if (rival !== seat && hasBit(seatsIn, rival)) best = Math.max(best, wealth(players[rival]));
  }
  return wealth(players[seat]) - best + territoryLead(position, seat);
}

const wealth = ({ stones, cards }: Player) =>
  count(stones) + (cards & DOUBLE ? 8 : 0) + (cards & REPLACE ? 40 : 0) + (cards & FREEDOM ? 30 : 0);

// Reused, so that judging allocates nothing.
const mine = none();
const theirs = none();
const unclaimed = none();

/** The empty cells that a seat would reach first, less those that a rival would. */
function territoryLead(position: Position, seat: number): number {
  assign(mine, both(position.players[seat].reach, position.empty));
  findRivalsReach(position, seat, theirs);
  keep(theirs, position.empty);
  assign(unclaimed, position.empty);
  let lead = 0;
  while (any(mine) || any(theirs)) {
    lead += count(mine) - count(theirs);
    subtract(unclaimed, mine);
    subtract(unclaimed, theirs);
    assign(mine, both(spread(mine), unclaimed));
    assign(theirs, both(spread(theirs), unclaimed));
  }
  return lead;
}
