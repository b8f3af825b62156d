import { useEffect, useState } from "preact/hooks";
import { games } from "../games.ts";
import type { GameSide } from "../side.ts";

const loaded = new Map<string | undefined, GameSide>();

export async function loadSide(game: string): Promise<GameSide> {
  const { side } = await games[game]();
  loaded.set(game, side);
  return side;
}

/** A game's web side, once it has loaded. A failure to load is thrown, for the site's error page. */
export function useSide(game: string | undefined): GameSide | undefined {
  const [outcome, setOutcome] = useState<unknown>();
  useEffect(() => {
    if (game) loadSide(game).then(setOutcome, setOutcome);
  }, [game]);
  if (outcome instanceof Error) throw outcome;
  return loaded.get(game);
}
