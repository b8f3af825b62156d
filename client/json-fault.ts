const SPACE = /[ \t\r\n]*/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in a string
const STRING_PART = /[^"\\\u0000-\u001f]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4}/y;
const WORD = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
/** What is left when a file is cut in the middle of a word or an escape. */
const STUMP = /[\w\\.+-]{0,5}$/y;

/**
 * The index at which text stops being JSON, or its length if it is only cut short. `JSON.parse` words its errors
 * differently in each runtime, and often leaves out the place.
 */
export function jsonFault(text: string): number {
  let at = 0;
  const match = (pattern: RegExp) => {
    pattern.lastIndex = at;
    const found = pattern.test(text);
    if (found) at = pattern.lastIndex;
    return found;
  };
  const take = (mark: string) => {
    match(SPACE);
    const found = text[at] === mark;
    if (found) at++;
    return found;
  };
  const restOfString = () => {
    while (match(STRING_PART));
    return text[at] === '"' && take('"');
  };

  /** The brackets that are still to come. A list, since nesting may go deeper than calls can. */
  const closers: string[] = [];
  for (;;) {
    if (closers.at(-1) === "}" && !(take('"') && restOfString() && take(":"))) break;
    const closer = take("{") ? "}" : take("[") ? "]" : null;
    if (closer && !take(closer)) {
      closers.push(closer);
      continue;
    }
    if (!closer && !(take('"') ? restOfString() : match(WORD))) break;
    while (closers.length > 0 && take(closers[closers.length - 1])) closers.pop();
    match(SPACE);
    if (closers.length === 0) return at;
    if (!take(",")) break;
  }
  match(STUMP);
  return at;
}
