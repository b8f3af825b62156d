import { type Checked, ok, refuse } from "../checked.ts";
import type { Game } from "../game.ts";
import type { Settings } from "../protocol.ts";

export const defaultSettings = (game: Game): Settings => ({
  minPlayers: game.minPlayers,
  maxPlayers: game.maxPlayers,
  countdownMs: 8000,
  turnMs: 10_000,
  paceMs: 1000,
  graceMs: 15_000,
});

/** Fills in the defaults, and checks the ranges that depend on the game or on another setting. */
export function completeSettings(game: Game, given: Partial<Settings> = {}): Checked<Settings> {
  const settings = { ...defaultSettings(game), ...given };
  const { minPlayers, maxPlayers, turnMs } = settings;
  if (maxPlayers < game.minPlayers || maxPlayers > game.maxPlayers) {
    return refuse(`"settings.maxPlayers" must be from ${game.minPlayers} to ${game.maxPlayers} for ${game.name}.`);
  }
  if (minPlayers < game.minPlayers || minPlayers > maxPlayers) {
    return refuse(`"settings.minPlayers" must be from ${game.minPlayers} to maxPlayers, which is ${maxPlayers}.`);
  }
  if ((given.paceMs ?? 0) > turnMs) return refuse(`"settings.paceMs" must be at most turnMs, which is ${turnMs}.`);
  return ok({ ...settings, paceMs: Math.min(settings.paceMs, turnMs) });
}
