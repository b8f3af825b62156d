import { type Game, NOBODY } from "../../../engine/games/game.ts";
import type { MatchHistory } from "../../../engine/match/history.ts";
import { SeatsForm } from "../../components/seats-form.tsx";
import { DialogButton } from "../../components/widgets.tsx";

/** `onOpen` should stop the replay, so that the position stays the one that was chosen. */
export const PlayFromHere = ({ game, from, onOpen }: { game: Game; from: MatchHistory; onOpen(): void }) => (
  <DialogButton label="Play from here" title="Play from here" onOpen={onOpen}>
    {game.turn(from.position) === NOBODY ? (
      <p>The match is over here. Go back to the move from which you would like to play.</p>
    ) : (
      <SeatsForm game={game} from={from} />
    )}
  </DialogButton>
);
