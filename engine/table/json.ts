/** Most of a table is the same from one move to the next, so its JSON is put together from parts that are kept. */

/** An object's JSON without its braces, to be joined to other members. */
export const members = (part: object): string => JSON.stringify(part).slice(1, -1);

/** Remembers what `write` gives for each key. A table's parts never change, so the same object has the same text. */
export function remembering<Key extends object>(write: (key: Key) => string): (key: Key) => string {
  const texts = new WeakMap<Key, string>();
  return (key) => {
    let text = texts.get(key);
    if (text === undefined) {
      text = write(key);
      texts.set(key, text);
    }
    return text;
  };
}

export const jsonOf = remembering<object>(JSON.stringify);
