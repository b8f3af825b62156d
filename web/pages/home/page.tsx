import "./home.css";
import { Frame } from "../../components/frame.tsx";
import { LevelSelect } from "../../components/level-select.tsx";
import { NameField } from "../../components/name-field.tsx";
import { games, loadUi } from "../../games/list.ts";
import type { GameUi } from "../../games/ui.ts";
import { ownName } from "../../storage.ts";
import { NewClubForm, OwnClubs } from "./clubs.tsx";
import { GameCard } from "./game-card.tsx";
import { Lobby } from "./lobby.tsx";

/** The page waits for every game, so that it appears whole and nothing moves. */
export async function loadHomePage() {
  const uis = await Promise.all(Object.keys(games).map(loadUi));
  return () => <HomePage uis={uis} />;
}

const HomePage = ({ uis }: { uis: GameUi[] }) => (
  <Frame
    class="home"
    tools={
      <a class="button plain" href="/replay">
        Open a replay
      </a>
    }
  >
    <div class="welcome">
      <div>
        <h1>Pull up a chair.</h1>
        <p>Short board games, with friends or bots. No account, nothing to install.</p>
      </div>
      <div class="row">
        <NameField
          name={ownName.value}
          onChange={(name) => {
            ownName.value = name;
          }}
        />
        <div class="row">
          <span class="quiet" aria-hidden="true">
            Bot level
          </span>
          <LevelSelect />
        </div>
      </div>
    </div>
    <OwnClubs />
    <div class="games">
      {uis.map((ui) => (
        <GameCard key={ui.game.id} ui={ui} />
      ))}
    </div>
    <Lobby uis={uis} />
    <NewClubForm />
  </Frame>
);
