/**
 * Progress in local play, for taking to another device. It is every item whose name begins with `progress.`. Each is an
 * object, so two devices' copies of one are merged by taking the entries of both.
 */
import { isObject } from "../engine/checked.ts";
import { namesFrom, PREFIX, readItem, writeItem } from "./browser-storage.ts";

const START = "progress.";

const read = (name: string) => readItem<object>("localStorage", name, isObject);

export const packProgress = (): Record<string, unknown> =>
  Object.fromEntries(namesFrom(START).map((name) => [name, read(name)]));

/** Where both have an entry, this browser's stands. So merging the same progress twice changes nothing. */
export function mergeProgress(packed: Record<string, unknown>): void {
  for (const [name, theirs] of Object.entries(packed)) {
    if (!name.startsWith(START) || !isObject(theirs)) continue;
    writeItem("localStorage", name, { ...theirs, ...read(name) });
    // The browser tells only the other tabs.
    dispatchEvent(new StorageEvent("storage", { key: PREFIX + name }));
  }
}
