import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { storageIsBlocked } from "../visitor/stored.ts";
import type { AtTable } from "./at-table.ts";

const Notice = ({ children, choices = {} }: { children: ComponentChildren; choices?: Record<string, () => void> }) => (
  <div class="notice row">
    <p>{children}</p>
    {Object.entries(choices).map(([label, choose]) => (
      <button key={label} type="button" onClick={choose}>
        {label}
      </button>
    ))}
  </div>
);

/** What has gone wrong, or needs a word. It floats over the top bar, so that the board keeps still. */
export function Notices({ sitting, state }: AtTable) {
  const [knowsOfStorage, setKnowsOfStorage] = useState(false);

  function notice() {
    if (sitting.connection.status === "reconnecting") return <Notice>The connection is down. Reconnecting…</Notice>;
    if (sitting.news) return <Notice choices={{ OK: () => sitting.tell(null) }}>{sitting.news}</Notice>;
    if (sitting.isSecondWindow) {
      const choices = {
        "Carry on": () => sitting.play(),
        "Be another player": () => sitting.separate("play"),
        Watch: () => sitting.separate("watch"),
      };
      return <Notice choices={choices}>You are at this table in another window too.</Notice>;
    }
    if (!storageIsBlocked() || knowsOfStorage || !state.you) return null;
    return (
      <Notice choices={{ OK: () => setKnowsOfStorage(true) }}>
        This browser blocks storage, so a reload would lose your seat. Keep this tab open, or allow site data.
      </Notice>
    );
  }

  return (
    <div class="notices" role="alert">
      {notice()}
    </div>
  );
}
