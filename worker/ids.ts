import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { findGame } from "../engine/games/list.ts";
import type { Random } from "../engine/random.ts";

const word = new Uint32Array(1);

/** The platform's secure generator. Values from the uneven top of the range are drawn again, to leave no bias. */
export const secureRandom: Random = (below) => {
  const limit = 2 ** 32 - (2 ** 32 % below);
  do crypto.getRandomValues(word);
  while (word[0] >= limit);
  return word[0] % below;
};

/** No 0, 1, i, l or o, which are misread. Ten of these make 49 bits. */
const ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz";
const LENGTH = 10;
const TABLE_ID = new RegExp(`^[${ALPHABET}]{${LENGTH}}$`);

export const newTableId = (): string =>
  Array.from({ length: LENGTH }, () => ALPHABET[secureRandom(ALPHABET.length)]).join("");

export const couldBeTableId = (id: string): boolean => TABLE_ID.test(id) || findGame(id) !== undefined;

/** WebCrypto would need an await, which would let the sender's next message overtake its `join`. */
export const personId = (key: string | undefined): string =>
  bytesToHex(key === undefined ? crypto.getRandomValues(new Uint8Array(16)) : sha256(utf8ToBytes(key)).subarray(0, 16));
