import { useLocation } from "preact-iso";
import { Picture } from "../../components/match/picture.tsx";
import { playersInWords } from "../../components/match/words.ts";
import { DialogButton } from "../../components/widgets.tsx";
import type { GameUi } from "../../games/ui.ts";
import { FriendsForm } from "./friends-form.tsx";
import { type NewTableAction, playBot, useNewTable, watchBots } from "./new-table.ts";

export function GameCard({ ui }: { ui: GameUi }) {
  const { game } = ui;
  const { route } = useLocation();
  const { busy, fault, open } = useNewTable();

  const button = (label: string, action: NewTableAction, kind?: string) => (
    <button type="button" class={kind} onClick={() => open(action)}>
      {label}
    </button>
  );

  return (
    <section class="panel game" aria-label={game.name} aria-busy={busy}>
      <Picture ui={ui} />
      <div class="stack">
        <h2>
          {game.name} <span class="quiet">{playersInWords(game)}</span>
        </h2>
        <p>{ui.sentence}</p>
        <div class="actions">
          {button("Play a bot", playBot(game), "primary")}
          <DialogButton label="Play friends" title={`${game.name} with friends`}>
            <FriendsForm game={game} onSubmit={open} />
          </DialogButton>
          <button type="button" onClick={() => route(`/play/${game.id}`)}>
            Play anyone
          </button>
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
