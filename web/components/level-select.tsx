import type { Level } from "../../engine/bots/level-names.ts";
import type { OwnBot } from "../storage.ts";
import { newKey, stored } from "../storage.ts";

/** The site's `master` is level 8. */
type Offered = Exclude<Level, "master">;

const TITLES: Record<Offered, string> = {
  random: "Easy",
  greedy: "Medium",
  search: "Strong",
  level1: "Level 1",
  level2: "Level 2",
  level3: "Level 3",
  level4: "Level 4",
  level5: "Level 5",
  level6: "Level 6",
  level7: "Level 7",
  level8: "Level 8",
};

const level = stored<Offered>("localStorage", "level", "greedy", (kept) => Object.hasOwn(TITLES, String(kept)));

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
      level.value = event.currentTarget.value as Offered;
    }}
  >
    {Object.entries(TITLES).map(([value, title]) => (
      <option key={value} value={value}>
        {title}
      </option>
    ))}
  </select>
);
