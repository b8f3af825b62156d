import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  /** For the tab. */
  title?: string;
  /** What stands at the right of the top bar. */
  tools?: ComponentChildren;
  class?: string;
  children?: ComponentChildren;
}

/** What every page has: its title, the top bar and the main part. */
export function Frame({ title, tools, class: kind, children }: Props) {
  const main = useRef<HTMLElement>(null);
  // No page loads when a link is followed, so a screen reader must be taken to what has replaced it.
  useLayoutEffect(() => {
    if (navigator.userActivation?.hasBeenActive) main.current?.focus({ preventScroll: true });
  }, []);
  useLayoutEffect(() => {
    document.title = title ? `${title} · Parlour` : "Parlour";
  }, [title]);
  return (
    <>
      <header class="top">
        <a class="brand" href="/">
          <img src="/icon.svg" alt="" width="28" height="28" />
          Parlour
        </a>
        {tools}
      </header>
      <main ref={main} class={kind} tabIndex={-1}>
        {children}
      </main>
    </>
  );
}
