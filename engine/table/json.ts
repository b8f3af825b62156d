import { remembering } from "../remembering.ts";

/** An object's JSON without its braces, to be joined to other members. */
export const members = (part: object): string => JSON.stringify(part).slice(1, -1);

/** The JSON of a part of a table. Parts never change, and most are the same from one move to the next. */
export const jsonOf = remembering(new WeakMap<object, string>(), (part: object) => JSON.stringify(part));
