/**
 * Keeps the whole of one build, and answers every page from it. A new build takes over once all of it has arrived, so
 * the cache is never a mixture. `updates.ts` then brings the open tabs up to date.
 */
import { createHandlerBoundToURL, type PrecacheEntry, precacheAndRoute } from "workbox-precaching";
import { NavigationRoute, registerRoute } from "workbox-routing";

declare const self: ServiceWorkerGlobalScope;
/** The build fills this in. */
declare const SITE_FILES: PrecacheEntry[];

precacheAndRoute(SITE_FILES);
registerRoute(new NavigationRoute(createHandlerBoundToURL("/"), { denylist: [/^\/api\//, /^[^?]*\.\w+$/] }));

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
