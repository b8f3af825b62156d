import { once } from "node:events";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { MOST_LINK_BYTES, offerLink, takeLink } from "../../client/device-link.ts";
import { ProbedServer } from "../support/probe.ts";
import { useServer } from "../support/server.ts";

const server = useServer({}, ProbedServer);
beforeEach(() => server.freeze());

function device(Socket = WebSocket) {
  const link = new AbortController();
  onTestFinished(() => link.abort());
  return { server: server.url, WebSocket: Socket, signal: link.signal, close: () => link.abort() };
}

/** Gives the code, and the promise of the line. */
const offer = (first = device()) =>
  new Promise((resolve) => {
    const line = offerLink(first, (code, goodForMs) => resolve({ code, goodForMs, line }));
    line.catch(() => {});
  });

const refusalOf = (code, second = device()) => takeLink(second, code).then(expect.unreachable, (error) => error.code);

/** A socket whose relayed data passes through `change` on its way out, with its number. */
const changing = (change) =>
  class extends WebSocket {
    #sent = 0;
    send(frame) {
      super.send(JSON.stringify({ type: "relay", data: change(JSON.parse(frame).data, this.#sent++) }));
    }
  };

test.for([0, 90_000 - 40, MOST_LINK_BYTES - 40])("two devices agree a check, and pass %i bytes", async (bytes) => {
  await server.set({ rebuild: true });
  const { code, goodForMs, line } = await offer();
  const second = await takeLink(device(), ` ${code.toUpperCase().replace(/(...)(...)/, "$1-$2 – ")}.`);
  const first = await line;
  expect([first.check, goodForMs]).toEqual([expect.stringMatching(/^\d{3} \d{3}$/), 600_000]);
  expect(second.check).toBe(first.check);
  const text = "é".repeat(bytes / 2);
  first.send(text);
  expect((await second.receive()) === text).toBe(true);
  second.send("thanks");
  expect(await first.receive()).toBe("thanks");
  expect((await server.bill("LINKS")).rows).toBe(0);
});

test("a code is good once, whether or not the two are still there", async () => {
  const first = device();
  const { code } = await offer(first);
  const second = await takeLink(device(), code);
  expect(await refusalOf(code)).toBe("used_code");
  first.close();
  await expect(second.receive()).rejects.toMatchObject({ code: "gone" });
  expect(await refusalOf(code)).toBe("used_code");
});

test("a code is good for ten minutes, and is known to have expired after its device has gone", async () => {
  const [early, late] = [await offer(), await offer()];
  await server.pass(599_999);
  expect((await takeLink(device(), early.code)).check).toBe((await early.line).check);
  await server.pass(1);
  expect(await refusalOf(late.code)).toBe("expired_code");
  await expect(late.line).rejects.toMatchObject({ code: "expired_code" });
  expect(await refusalOf(late.code)).toBe("expired_code");
});

test("a code with any one slip is called wrong, wakes no object, and spoils nothing", async () => {
  const { code, line } = await offer();
  const before = await server.bill("LINKS");
  const slips = [...code].map((old, place) => code.slice(0, place) + (old === "a" ? "b" : "a") + code.slice(place + 1));
  for (const slip of [...slips, code.slice(1), `${code}2`, "", "..", "a/b?c#d", "%"]) {
    expect(await refusalOf(slip), slip).toBe("wrong_code");
  }
  expect(await server.bill("LINKS")).toEqual(before);
  expect((await takeLink(device(), code)).check).toBe((await line).check);
});

test("an address that keeps guessing is stopped", async () => {
  class Remote extends WebSocket {
    constructor(url) {
      super(url, { headers: { "CF-Connecting-IP": "203.0.113.9" } });
    }
  }
  // The limit's minute is the real clock's, and may turn once meanwhile.
  const refusals = [];
  while (refusals.length < 42 && refusals.at(-1) !== "rate_limited")
    refusals.push(await refusalOf("x", device(Remote)));
  expect(refusals.slice(0, 20)).toEqual(Array(20).fill("wrong_code"));
  expect(refusals.at(-1)).toBe("rate_limited");
});

test("a key that is changed on the way shows as different checks, or as tampering", async () => {
  const otherKey = btoa("\x09".padEnd(32, "\0"));
  const swapped = await offer();
  const second = await takeLink(device(changing((data, n) => (n === 0 ? otherKey : data))), swapped.code);
  expect(second.check).not.toBe((await swapped.line).check);
  (await swapped.line).send("secret");
  await expect(second.receive()).rejects.toMatchObject({ code: "tampered" });

  const broken = await offer(device(changing((data, n) => (n === 1 ? otherKey : data))));
  expect(await refusalOf(broken.code)).toBe("tampered");
});

test.for([
  ["a frame that is too large", 1009, ["x".repeat(128 * 1024 + 1)]],
  ["too many frames", 1008, Array(101).fill('{"type":"relay","data":""}')],
])("%s ends the link with %i", async ([, closeCode, frames]) => {
  const socket = new WebSocket(`${server.url}/api/links/ws`);
  await once(socket, "message");
  for (const frame of frames) socket.send(frame);
  expect((await once(socket, "close"))[0]).toBe(closeCode);
});

test.for([
  ['{"type":"relay","data":"early"}', "not_met"],
  ['{"type":"join"}', "bad_message"],
  ["[", "bad_message"],
])("%s gets %s", async ([frame, code]) => {
  const socket = new WebSocket(`${server.url}/api/links/ws`);
  await once(socket, "message");
  socket.send(frame);
  expect(JSON.parse((await once(socket, "message"))[0]).code).toBe(code);
  socket.close();
});
