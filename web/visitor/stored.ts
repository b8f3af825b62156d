import { useLayoutEffect, useState } from "preact/hooks";

/** A value that the browser keeps or, where it keeps nothing, that lasts as long as the page. */
export interface Stored<T> {
  value: T;
  set(value: T): void;
  listeners: Set<(value: T) => void>;
}

let blocked = false;

export const storageIsBlocked = (): boolean => blocked;

/** `localStorage` is for every tab, and `sessionStorage` for this one. What is kept is trusted only if it `fits`. */
export function stored<T>(
  shelf: "localStorage" | "sessionStorage",
  name: string,
  initial: T,
  fits = (value: unknown) => typeof value === typeof initial && value !== null,
): Stored<T> {
  const key = `parlour.${name}`;
  const item: Stored<T> = {
    value: initial,
    listeners: new Set(),
    set(value) {
      item.value = value;
      try {
        window[shelf].setItem(key, JSON.stringify(value));
      } catch {
        blocked = true;
      }
      for (const listener of item.listeners) listener(value);
    },
  };
  try {
    const kept = JSON.parse(window[shelf].getItem(key) ?? "");
    if (fits(kept)) item.value = kept;
  } catch {
    // There is nothing that can be read, so the initial value stands.
  }
  item.set(item.value);
  return item;
}

export function useStored<T>(item: Stored<T>): T {
  const [, show] = useState(item.value);
  useLayoutEffect(() => {
    item.listeners.add(show);
    return () => void item.listeners.delete(show);
  }, [item]);
  return item.value;
}
