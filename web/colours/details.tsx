import { colours } from "../../engine/colours/game.ts";
import { CARDS } from "../../engine/colours/moves.ts";
import { result } from "../../engine/colours/rules.ts";
import type { ColoursView } from "../../engine/colours/view.ts";
import { positionOf } from "../match/scene.ts";
import { counted } from "../match/words.ts";
import type { DetailsProps } from "../side.ts";
import { CardIcon } from "./card-icon.tsx";

export function Details({ view, seats, seat }: DetailsProps<ColoursView>) {
  const ifItEndedNow = result(positionOf(colours, { view, seats }, seat));
  return (
    <>
      <span class="cards">
        {CARDS.map(({ name, title }) => {
          const held = view.cards[seat].includes(name);
          const label = `${title} ${held ? "in hand" : "spent"}`;
          return (
            <span key={name} class={held ? "pip" : "pip spent"} role="img" aria-label={label} title={label}>
              <CardIcon name={name} />
            </span>
          );
        })}
        {ifItEndedNow.reason === "tiebreak" && ifItEndedNow.winner === seat && <span class="quiet">holds the tie</span>}
      </span>
      <span class="score" role="img" aria-label={counted(view.scores[seat], "stone")}>
        {view.scores[seat]}
      </span>
    </>
  );
}
