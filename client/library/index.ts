/** The package's whole public surface. What is exported here is kept for ever. */
export { LEVELS, type Level } from "../../engine/bots/levels.ts";
export type { Result } from "../../engine/game.ts";
export { levelBot } from "../bot/level.ts";
export { Position } from "./position.ts";
export { type BotOptions, runBot } from "./run-bot.ts";
export type { Bot, GameId, State, View } from "./types.ts";
