import { type Checked, ok, refuse } from "./checked.ts";

const MOST_CHARACTERS = 24;
const MOST_BYTES = 256;

const UNWANTED = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu;
/** The Hangul fillers count as letters and the empty Braille cell as a symbol, yet they draw nothing. */
const VISIBLE = /(?![\p{Default_Ignorable_Code_Point}\u2800])[\p{L}\p{N}\p{P}\p{S}]/u;

/** Text with no control or direction-override characters, so that it is safe to show beside other text. */
export const printable = (text: string): string => text.replace(UNWANTED, "");

export const utf8Length = (text: string): number =>
  [...text].reduce((bytes, c) => bytes + (c.length === 2 ? 4 : c >= "\u0800" ? 3 : c >= "\u0080" ? 2 : 1), 0);

const graphemes = (text: string) => [...new Intl.Segmenter().segment(text)].length;

/** A person's name as it will be shown. */
export function parseName(given: string): Checked<string> {
  const name = printable(given).trim();
  if (!VISIBLE.test(name)) return refuse("needs at least one visible character");
  if (utf8Length(name) > MOST_BYTES) return refuse(`must be at most ${MOST_BYTES} bytes`);
  if (name.length > MOST_CHARACTERS && graphemes(name) > MOST_CHARACTERS) {
    return refuse(`must be at most ${MOST_CHARACTERS} characters`);
  }
  return ok(name);
}
