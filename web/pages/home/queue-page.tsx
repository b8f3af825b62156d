import "./home.css";
import { useLayoutEffect } from "preact/hooks";
import { ErrorPage, Frame } from "../../components/frame.tsx";
import { LevelSelect } from "../../components/level-select.tsx";
import { NameField } from "../../components/name-field.tsx";
import { games, useUi } from "../../games/list.ts";
import type { GameUi } from "../../games/ui.ts";
import { queue, queueFault } from "../../session/queue.ts";
import { ownName } from "../../storage.ts";
import { Lobby } from "./lobby.tsx";
import { playBot, useNewTable } from "./new-table.ts";

/** The waiting room of "Play anyone". */
export function QueuePage({ game }: { game: string }) {
  const isGame = Object.hasOwn(games, game);
  const ui = useUi(isGame ? game : undefined);
  useLayoutEffect(() => {
    if (isGame && (queue.value.game !== game || queue.value.from)) queue.value = { game };
  }, [game]);
  if (!isGame) return <ErrorPage title="No such game">Check the address, or start from the home page.</ErrorPage>;
  return ui ? <WaitingRoom key={game} ui={ui} /> : <Frame />;
}

function WaitingRoom({ ui }: { ui: GameUi }) {
  const { busy, fault, open } = useNewTable();
  const warning = fault ?? queueFault.value;
  return (
    <Frame title={`Waiting · ${ui.game.name}`} class="home">
      <section class="panel stack waiting-room" aria-label="Waiting room" aria-busy={busy}>
        <h1>Looking for somebody to play {ui.game.name}…</h1>
        <p>You will go to a table as soon as somebody comes. If you play a bot meanwhile, you will be told.</p>
        <div class="row">
          <button type="button" class="primary" onClick={() => open(playBot(ui.game))}>
            Play a bot meanwhile
          </button>
          <LevelSelect />
          <a
            class="button"
            href="/"
            onClick={() => {
              queue.value = {};
            }}
          >
            Stop waiting
          </a>
        </div>
        <NameField
          name={ownName.value}
          onChange={(name) => {
            ownName.value = name;
          }}
        />
        {warning && (
          <p class="warning" role="alert">
            {warning}
          </p>
        )}
      </section>
      <Lobby uis={[ui]} />
    </Frame>
  );
}
