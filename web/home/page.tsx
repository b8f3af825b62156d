import "./home.css";
import { LevelSelect } from "../bots/level.tsx";
import { games } from "../games.ts";
import { loadSide } from "../match/use-side.ts";
import { Frame } from "../page/frame.tsx";
import type { GameSide } from "../side.ts";
import { ownName } from "../visitor/identity.ts";
import { NameField } from "../visitor/name-field.tsx";
import { useStored } from "../visitor/stored.ts";
import { GameCard } from "./game-card.tsx";
import { Lobby } from "./lobby.tsx";

/** The page waits for every game, so that it appears whole and nothing moves. */
export async function loadHomePage() {
  const sides = await Promise.all(Object.keys(games).map(loadSide));
  return () => <HomePage sides={sides} />;
}

const HomePage = ({ sides }: { sides: GameSide[] }) => (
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
        <NameField name={useStored(ownName)} onChange={ownName.set} />
        <div class="row">
          <span class="quiet" aria-hidden="true">
            Bot level
          </span>
          <LevelSelect />
        </div>
      </div>
    </div>
    <div class="games">
      {sides.map((side) => (
        <GameCard key={side.game.id} side={side} />
      ))}
    </div>
    <Lobby sides={sides} />
  </Frame>
);
