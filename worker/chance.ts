import type { Random } from "../engine/random.ts";

const word = new Uint32Array(1);

/** The platform's secure generator. Values from the uneven top of the range are drawn again, to leave no bias. */
export const secureRandom: Random = (below) => {
  const limit = 2 ** 32 - (2 ** 32 % below);
  do crypto.getRandomValues(word);
  while (word[0] >= limit);
  return word[0] % below;
};
