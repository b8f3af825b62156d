import type { Level } from "../../engine/bots/levels.ts";
import type { OwnBot } from "../storage.ts";
import { newKey, stored } from "../storage.ts";

const TITLES: Record<Level, string> = { random: "Easy", greedy: "Medium", search: "Strong" };

const level = stored<Level>("localStorage", "level", "greedy", (kept) => Object.hasOwn(TITLES, String(kept)));

/** These bots and one more, of the level last chosen and with a name of its own. */
export function withAnotherBot(bots: readonly OwnBot[] = []): OwnBot[] {
  const nameOf = (number: number) => `${TITLES[level.value]} bot${number > 1 ? ` ${number}` : ""}`;
  let number = 1;
  while (bots.some(({ name }) => name === nameOf(number))) number++;
  return [...bots, { key: newKey(), name: nameOf(number), level: level.value }];
}

export const LevelSelect = () => (
  <select
    name="level"
    aria-label="Bot level"
    value={level.value}
    onChange={(event) => {
      level.value = event.currentTarget.value as Level;
    }}
  >
    {Object.entries(TITLES).map(([value, title]) => (
      <option key={value} value={value}>
        {title}
      </option>
    ))}
  </select>
);
