import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { Picture } from "../match/picture.tsx";
import { playersInWords } from "../match/words.ts";
import { DialogButton } from "../page/dialog.tsx";
import type { GameSide } from "../side.ts";
import { amend, visitTo } from "../visitor/visit.ts";
import { FriendsForm } from "./friends-form.tsx";
import { type Opening, playAnyone, playBot, watchBots } from "./openings.ts";

export function GameCard({ side }: { side: GameSide }) {
  const { game } = side;
  const { route } = useLocation();
  const [{ busy, fault }, setProgress] = useState<{ busy?: boolean; fault?: string }>({});

  async function open(opening: Opening) {
    if (busy) return;
    setProgress({ busy: true });
    try {
      const [{ id }, visit] = await opening();
      amend(visitTo(id), visit);
      route(`/t/${id}`);
    } catch (error) {
      setProgress({ fault: `${(error as Error).message} Please try again.` });
    }
  }

  const button = (label: string, opening: Opening, kind?: string) => (
    <button type="button" class={kind} onClick={() => open(opening)}>
      {label}
    </button>
  );

  return (
    <section class="panel game" aria-label={game.name} aria-busy={busy}>
      <Picture side={side} />
      <div class="stack">
        <h2>
          {game.name} <span class="quiet">{playersInWords(game)}</span>
        </h2>
        <p>{side.sentence}</p>
        <div class="openings">
          {button("Play a bot", playBot(game), "primary")}
          <DialogButton label="Play friends" title={`${game.name} with friends`}>
            <FriendsForm game={game} onSubmit={open} />
          </DialogButton>
          {button("Play anyone", playAnyone(game))}
          {button("Watch bots", watchBots(game))}
        </div>
        {fault && (
          <p class="warning" role="alert">
            {fault}
          </p>
        )}
      </div>
    </section>
  );
}
