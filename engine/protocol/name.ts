import { type Checked, ok, refuse } from "../checked.ts";
import type { Refusal } from "../refusals.ts";

const MOST_CHARACTERS = 24;
const MOST_BYTES = 256;

const UNWANTED = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu;
/** The Hangul fillers count as letters and the empty Braille cell as a symbol, yet they draw nothing. */
const VISIBLE = /(?![\p{Default_Ignorable_Code_Point}\u2800])[\p{L}\p{N}\p{P}\p{S}]/u;

/** Text with no control or direction-override characters, so that it is safe to show beside other text. */
export const printable = (text: string): string => text.replace(UNWANTED, "");

/** Every runtime has it, but the engine is compiled without any one runtime's types. */
declare const TextEncoder: new () => { encode(text: string): Uint8Array };

export const utf8Length = (text: string): number => new TextEncoder().encode(text).length;

const graphemes = (text: string) => [...new Intl.Segmenter().segment(text)].length;

/** A person's name as it will be shown. */
export function parseName(given: string): Checked<string, Refusal> {
  const name = printable(given).trim();
  if (!VISIBLE.test(name)) return refuse({ code: "name_invisible" });
  if (utf8Length(name) > MOST_BYTES) return refuse({ code: "name_too_large", most: MOST_BYTES });
  if (name.length > MOST_CHARACTERS && graphemes(name) > MOST_CHARACTERS) {
    return refuse({ code: "name_too_long", most: MOST_CHARACTERS });
  }
  return ok(name);
}
