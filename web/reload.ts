import { signal } from "@preact/signals";
import { storageFault } from "./browser-storage.ts";
import { stored } from "./storage.ts";

const reloadedAt = stored("sessionStorage", "reloaded.1", 0);
const ONCE_IN_MS = 60_000;

/** The service worker now has a later build than the one that this page is running. */
export const isOutdated = signal(false);

let wasControlled = Boolean(navigator.serviceWorker?.controller);
navigator.serviceWorker?.addEventListener("controllerchange", () => {
  isOutdated.value = wasControlled;
  wasControlled = true;
});

/**
 * For a part of the site that did not load. Most likely a deploy has replaced it since this tab was opened, which a
 * reload mends. If one has just failed to, or it could not be remembered that one was tried, the failure is shown.
 */
export function reloadForNewVersion(): boolean {
  const mayHelp = navigator.onLine || isOutdated.value;
  if (!mayHelp || storageFault.value || Date.now() - reloadedAt.value < ONCE_IN_MS) return false;
  reloadedAt.value = Date.now();
  location.reload();
  return true;
}

/** Loads a part of the site. It stays unsettled while the page reloads. */
export const orReload = <Part>(loading: Promise<Part>): Promise<Part> =>
  loading.catch((error) => (reloadForNewVersion() ? new Promise<Part>(() => {}) : Promise.reject(error)));
