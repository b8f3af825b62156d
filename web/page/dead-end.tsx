import type { ComponentChildren } from "preact";
import { Frame } from "./frame.tsx";

interface Props {
  title: string;
  /** In place of the link to the home page. */
  wayOn?: ComponentChildren;
  children: ComponentChildren;
}

/** A page that says plainly why there is nothing here, and offers a way on. */
export const DeadEnd = ({ title, wayOn, children }: Props) => (
  <Frame title={title} class="dead-end stack">
    <h1>{title}</h1>
    <p>{children}</p>
    {wayOn ?? (
      <a class="button primary" href="/">
        Choose a game
      </a>
    )}
  </Frame>
);

export const NotLoaded = () => (
  <DeadEnd
    title="This page did not load"
    wayOn={
      <button type="button" class="primary" onClick={() => location.reload()}>
        Reload
      </button>
    }
  >
    The connection may have dropped, or the site been updated. If you had a seat, a reload keeps it.
  </DeadEnd>
);
