import { makeTable, quickMatch } from "../../../client/api.ts";
import type { Game } from "../../../engine/games/game.ts";
import type { NewTable, Settings } from "../../../engine/protocol/schemas.ts";
import { withAnotherBot } from "../../components/level-select.tsx";
import type { OwnBot, Visit } from "../../storage.ts";

/** A way from the home page to a table, and what this tab is to do there. */
export type NewTableAction = () => Promise<[NewTable, Visit]>;

/** The grace is long because people switch apps to send the link. */
export const FRIENDLY_SETTINGS = { turnMs: 120_000, countdownMs: 30_000, graceMs: 120_000 };

const tableFor = (game: Game, players: number, settings: Partial<Settings>, listed = false) =>
  makeTable(location.origin, {
    game: game.id,
    listed,
    settings: { ...FRIENDLY_SETTINGS, minPlayers: players, maxPlayers: players, ...settings },
  });

/** The table has every seat, so that more bots or a friend can be brought in later. */
export const playBot =
  (game: Game): NewTableAction =>
  async () => [
    await tableFor(game, game.minPlayers, { maxPlayers: game.maxPlayers }),
    { role: "play", host: true, bots: someBots(game.minPlayers - 1) },
  ];

export const playFriends =
  (game: Game, players: number, settings: Partial<Settings>, listed: boolean): NewTableAction =>
  async () => [await tableFor(game, players, settings, listed), { role: "play", host: !listed }];

export const playAnyone =
  (game: Game): NewTableAction =>
  async () => [await quickMatch(location.origin, game.id), { role: "play" }];

export const watchBots =
  (game: Game): NewTableAction =>
  async () => [
    await tableFor(game, game.maxPlayers, { countdownMs: 10_000, turnMs: 10_000 }),
    { role: "watch", host: true, bots: someBots(game.maxPlayers) },
  ];

const someBots = (count: number): OwnBot[] => (count > 0 ? withAnotherBot(someBots(count - 1)) : []);
