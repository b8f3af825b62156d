import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { findGame } from "../engine/games.ts";
import { secureRandom } from "./chance.ts";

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
