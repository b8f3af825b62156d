import type { CardName } from "../../engine/colours/moves.ts";
import { Icon } from "../page/icon.tsx";

const DRAWINGS: Record<CardName, string> = {
  double: "M7 11a4.5 4.5 0 1 0 .01 0M17 4a4.5 4.5 0 1 0 .01 0",
  replace: "M4 8h15l-4-4M20 16H5l4 4",
  freedom: "M12 3q1 8 9 9-8 1-9 9-1-8-9-9 8-1 9-9",
};

export const CardIcon = ({ name }: { name: CardName }) => <Icon drawing={DRAWINGS[name]} />;
