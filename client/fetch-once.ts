/**
 * `fetch`, on a connection that is not used again. workerd closes one that has been idle for 5 s, and on a busy machine
 * that can cross with Node's next request, which then fails. A browser drops the header, and tries again by itself.
 */
export const fetchOnce = (url: string | URL, init: RequestInit & { headers?: Record<string, string> } = {}) =>
  // biome-ignore lint/style/noRestrictedGlobals: this is what stands in for it
  fetch(url, { ...init, headers: { ...init.headers, Connection: "close" } });
