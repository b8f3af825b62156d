import type { gamesById } from "../../engine/games.ts";
import type { Bot as AnyBot, TurnState } from "../bot/bot.ts";

export type GameId = keyof typeof gamesById;

/** The game's own part of a state: the board, and whatever else one seat may see. */
export type View<Game extends GameId = GameId> = ReturnType<(typeof gamesById)[Game]["view"]>;

/** The protocol's `state` on the bot's own turn, with the whole log. */
export type State<Game extends GameId = GameId> = TurnState<View<Game>>;

/** Gives a move for a state. The signal is aborted when the turn has passed. */
export type Bot<Game extends GameId = GameId> = AnyBot<View<Game>>;
