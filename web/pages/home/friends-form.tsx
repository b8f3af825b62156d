import type { TargetedSubmitEvent } from "preact";
import type { Game } from "../../../engine/games/game.ts";
import { Choice } from "../../components/choice.tsx";
import { FRIENDLY_SETTINGS, playFriends, useNewTable } from "./new-table.ts";

export function FriendsForm({ game }: { game: Game }) {
  const { busy, fault, open } = useNewTable();
  const counts = Array.from({ length: game.maxPlayers - game.minPlayers + 1 }, (_, more) => game.minPlayers + more);

  function submit(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = [...new FormData(event.currentTarget)].map(([name, value]) => [name, Number(value)]);
    const { players, listed, ...settings } = Object.fromEntries(fields);
    open(playFriends(game, players, settings, listed === 1));
  }

  return (
    <form class="stack choices" aria-busy={busy} onSubmit={submit}>
      <Choice legend="Players, with you" name="players" values={counts} usual={game.minPlayers} write={String} />
      <Choice legend="Time for each move" name="turnMs" values={[10_000, 30_000, 120_000]} usual={30_000} />
      <details>
        <summary>More settings</summary>
        <div class="stack">
          <Choice
            legend="Pause between matches"
            name="countdownMs"
            values={[10_000, 30_000, 120_000]}
            usual={FRIENDLY_SETTINGS.countdownMs}
          />
          <Choice legend="Least time between moves" name="paceMs" values={[0, 1000, 3000]} usual={1000} />
          <Choice
            legend="Keep a seat after a lost connection"
            name="graceMs"
            values={[60_000, 120_000, 600_000]}
            usual={FRIENDLY_SETTINGS.graceMs}
          />
          <label class="row">
            <input type="checkbox" name="listed" value="1" />
            List the table, for anyone to join
          </label>
        </div>
      </details>
      {fault && (
        <p class="warning" role="alert">
          {fault}
        </p>
      )}
      <button type="submit" class="primary">
        Make the table
      </button>
    </form>
  );
}
