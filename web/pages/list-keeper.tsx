import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso";
import { hasUnsentChanges, ownTurns, refreshList } from "../session/own-list.ts";
import { ownClubs, ownName, turnsWaiting } from "../storage.ts";

/** Long enough for the page, or another tab, to have sent the same change. */
const SEND_AFTER_MS = 1000;

/** Beside every page, for somebody with a list: shows the count of their turns, and sends on a new name or club. */
export function ListKeeper() {
  const count = ownTurns.value.length;
  useEffect(() => {
    turnsWaiting.value = count;
    // A browser may refuse, as for a site that is not installed.
    navigator.setAppBadge?.(count).catch(() => {});
  }, [count]);

  const mayUseServer = /^\/($|[tc]\/)/.test(useLocation().path);
  useEffect(() => {
    const timer = setTimeout(() => mayUseServer && hasUnsentChanges() && refreshList(), SEND_AFTER_MS);
    return () => clearTimeout(timer);
  }, [ownName.value, ownClubs.value, mayUseServer]);
  return null;
}
