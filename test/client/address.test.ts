import { expect, test } from "vitest";
import { parseAddress } from "../../client/address.ts";

test.each([
  ["http://localhost:8787", "http://localhost:8787", null, null],
  [" https://Play.Example.com:443/ ", "https://play.example.com", null, null],
  ["https://example.com/t/K7M2/", "https://example.com", "k7m2", null],
  ["https://example.com/t/k7m2/12?move=3#top", "https://example.com", "k7m2", 12],
  ["https://example.com/api/tables/tiles", "https://example.com", "tiles", null],
  ["https://example.com/api/tables/tiles/matches/4", "https://example.com", "tiles", 4],
  ["wss://example.com/api/tables/tiles/ws", "https://example.com", "tiles", null],
  ["WS://localhost:8787/api/tables/tiles/ws", "http://localhost:8787", "tiles", null],
  ["example.com/t/tiles", "https://example.com", "tiles", null],
  ["example.com/t/tiles?from=https://example.org", "https://example.com", "tiles", null],
  ["1.example.com", "https://1.example.com", null, null],
  ["localhost:8787/t/tiles", "http://localhost:8787", "tiles", null],
  ["parlour.localhost:8787", "http://parlour.localhost:8787", null, null],
  ["192.168.1.20:8787", "http://192.168.1.20:8787", null, null],
  ["[::1]:8787/t/tiles", "http://[::1]:8787", "tiles", null],
  ["den:8787", "http://den:8787", null, null],
  ["den.local/t/tiles/1", "http://den.local", "tiles", 1],
])("%j is on %s, with table %s and match %s", (text, server, table, match) => {
  expect(parseAddress(text)).toEqual({ ok: true, value: { server, table, match } });
});

test.each([
  "",
  "http://",
  "/t/tiles",
  "ftp://example.com",
  "file:///t/tiles",
  "localhost:99999",
  "two words",
  "example.com/about",
  "example.com/t/",
  "example.com/t/tiles/last",
])("%j is refused, with an example", (text) => {
  expect(parseAddress(text).error).toMatch(/is not a Parlour address\. One looks like http/);
});
