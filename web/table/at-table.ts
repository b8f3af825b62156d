import { readMove } from "../../engine/game.ts";
import type { State } from "../../engine/protocol.ts";
import type { Bots } from "../bots/use-bots.ts";
import { positionOf } from "../match/scene.ts";
import type { GameSide, Ghost, Player } from "../side.ts";
import type { Sitting } from "./sitting.ts";

/** What every part of a table's page is given. */
export interface AtTable {
  sitting: Sitting;
  state: State;
  side: GameSide;
  bots: Bots;
}

/** The visitor's move, from when they make it until it is played. */
export function ghostOf({ sitting: { pending }, state }: AtTable): Ghost | null {
  const turn = state.match?.turn;
  const move = turn?.held ?? (pending?.turn === turn?.id && pending?.move);
  return turn && move ? { kind: "pending", seat: turn.seat, move } : null;
}

/** The visitor as a player, if they are one. Their moves are checked here first, so that a refusal is instant. */
export function playerOf(at: AtTable, typed = false): Player | null {
  const { sitting, state, side } = at;
  const { match } = state;
  const turn = match?.turn;
  const seat = state.you?.seat ?? null;
  if (!turn || seat === null || match.seats[seat].out) return null;
  const mayMove = turn.seat === seat && !ghostOf(at);
  const refuse = (why: string | null) => sitting.refuse(why, typed);
  return {
    seat,
    mayMove,
    refuse,
    refusal: sitting.refusal?.typed === typed ? sitting.refusal.why : null,
    play(text) {
      if (!mayMove) return refuse(turn.seat === seat ? "You have already moved." : "It is not your turn.");
      const move = readMove(side.game, positionOf(side.game, match, seat), text);
      return move.ok ? sitting.move(turn.id, side.game.writeMove(move.value)) : refuse(move.error);
    },
  };
}
