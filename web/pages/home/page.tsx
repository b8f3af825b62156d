import { useEffect, useState } from "preact/hooks";
import { useLater } from "../../components/hooks.ts";
import { StorageNotice } from "../../components/storage-notice.tsx";
import { orReload } from "../../reload.ts";
import { resultsIn } from "../../session/local/results.ts";
import { onMatchChange, playedMatches } from "../../session/local/saved-matches.ts";
import "./home.css";
import { Frame } from "../../components/frame.tsx";
import { NameField } from "../../components/name-field.tsx";
import { games, loadUi } from "../../games/list.ts";
import type { GameUi } from "../../games/ui.ts";
import { ownClubs, ownName } from "../../storage.ts";
import { GameCard } from "./game-card.tsx";

/** The page waits for every game, so that it appears whole and nothing moves. */
export async function loadHomePage() {
  const uis = await Promise.all(Object.keys(games).map(loadUi));
  return () => <HomePage uis={uis} />;
}

function HomePage({ uis }: { uis: GameUi[] }) {
  const [played, setPlayed] = useState(playedMatches);
  useEffect(() => onMatchChange(() => setPlayed(playedMatches())), []);
  const later = useLater(() => orReload(import("./later.ts")));
  // Most who come will play a bot next, which should then start at once.
  useLater(() => import("../local/page.tsx"));
  return (
    <Frame
      class="home"
      tools={
        <>
          {(played.length > 0 || uis.some(({ game }) => resultsIn(game.id).length > 0)) && (
            <a class="button plain" href="/progress">
              Your progress
            </a>
          )}
          <a class="button plain" href="/replay">
            Open a replay
          </a>
        </>
      }
    >
      <StorageNotice />
      <div class="welcome">
        <div>
          <h1>Pull up a chair.</h1>
          <p>Short board games, with friends or bots. No account, nothing to install.</p>
        </div>
        <NameField
          name={ownName.value}
          onChange={(name) => {
            ownName.value = name;
          }}
        />
      </div>
      <OwnClubs />
      <div class="games">
        {uis.map((ui) => (
          <GameCard key={ui.game.id} ui={ui} played={played} later={later} />
        ))}
      </div>
      {later && <later.Lobby uis={uis} />}
      {later && <later.NewClubForm />}
    </Frame>
  );
}

const OwnClubs = () =>
  ownClubs.value.length === 0 ? null : (
    <nav class="row" aria-label="Your clubs">
      <span class="quiet">Your clubs</span>
      {ownClubs.value.map(({ id, name }) => (
        <a key={id} class="button" href={`/c/${id}`} dir="auto">
          {name}
        </a>
      ))}
    </nav>
  );
