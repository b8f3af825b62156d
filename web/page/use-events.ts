import { useLayoutEffect, useRef } from "preact/hooks";

/** Listens to the window, for as long as the component lasts. `types` has spaces between. */
export function useEvents<Kind extends Event>(types: string, listener: (event: Kind) => void): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const ending = new AbortController();
    for (const type of types.split(" ")) {
      addEventListener(type, (event) => latest.current(event as Kind), { signal: ending.signal, capture: true });
    }
    return () => ending.abort();
  }, [types]);
}
