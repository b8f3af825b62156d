import type { Match, State, Turn } from "../../engine/protocol.ts";

/** A state in which it is this player's turn. Its log is whole. */
export type TurnState<View = unknown> = State<View> & {
  you: { id: string; seat: number };
  match: Match<View> & { turn: Turn & { legal: string[] } };
};

/** Gives a move for each of its turns. `over` is aborted when the turn has passed, and no answer is of use. */
export type Bot<View = unknown> = (state: TurnState<View>, over: AbortSignal) => string | Promise<string>;

export const isOnTurn = <View>(state: State<View>): state is TurnState<View> => Boolean(state.match?.turn?.legal);

/** How long was left of the turn when the state was sent. */
export const msLeft = ({ now, match }: TurnState): number => match.turn.deadline - now;
