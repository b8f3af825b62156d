import { stored } from "./stored.ts";

const MOODS = "Amber Brave Bright Clever Cosy Dapper Gentle Jolly Lucky Merry Nimble Quiet Rosy Sly Sunny Witty";
const CREATURES = "Badger Bee Crane Finch Fox Hare Heron Lark Lynx Marten Moth Newt Otter Owl Robin Wren";

function anyOf(words: string): string {
  const all = words.split(" ");
  return all[Math.floor(Math.random() * all.length)];
}

export const madeUpName = (): string => `${anyOf(MOODS)} ${anyOf(CREATURES)}`;

/** `crypto.randomUUID` would be shorter, but is missing over plain http. */
export const newKey = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(16).padStart(8, "0")).join("");

export const ownName = stored("localStorage", "name", madeUpName());

export const ownKey = stored("localStorage", "key", newKey(), (key) => typeof key === "string" && /^\w{32}$/.test(key));

/**
 * The public id that goes with the key, as a table has told it: plain http has no SHA-256 to work it out with.
 * It is read afresh each time, because another tab may have been the one to hear it.
 */
export const ownId = () => stored("localStorage", "id", "");
