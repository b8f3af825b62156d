import { makeFace } from "../../engine/tiles/paths.ts";
import type { TilesView } from "../../engine/tiles/view.ts";
import type { DetailsProps } from "../side.ts";
import { LooseTile } from "./tile.tsx";

export function Details({ view, seats, seat, own }: DetailsProps<TilesView>) {
  const token = view.tokens[seat];
  if (!own?.hand) return token && !seats[seat].out && <span class="quiet">on {token.cell}</span>;
  return (
    <span class="shown-hand" role="img" aria-label={`Holds tiles ${own.hand.join(", ")}`}>
      {own.hand.map((tile, slot) => (
        <LooseTile key={slot} face={makeFace(tile, 0)} />
      ))}
    </span>
  );
}
