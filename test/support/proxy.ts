import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** A way to a server, on loopback, that can fail as a network does. It closes when the test ends. */
export async function startProxy(target) {
  const pairs = new Set();
  let open = true;
  const listener = createServer({ noDelay: true }, (near) => {
    if (!open) return near.on("error", () => {}).once("data", () => near.destroy());
    const far = connect({ port: Number(new URL(target).port), host: "127.0.0.1", noDelay: true });
    const pair = { near, far, up: true, down: true };
    pairs.add(pair);
    near.on("data", (bytes) => pair.up && far.write(bytes));
    far.on("data", (bytes) => pair.down && near.write(bytes));
    for (const socket of [near, far]) {
      socket.on("error", () => {});
      socket.on("close", () => {
        for (const end of [near, far]) end.destroySoon();
        pairs.delete(pair);
      });
    }
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${listener.address().port}`;

  const proxy = {
    url,
    socketOf: (table) => table.socket.replace(new URL(target).host, new URL(url).host),
    /** Ends every connection, and refuses new ones until `mend`. */
    cut() {
      open = false;
      for (const { near, far } of pairs) for (const end of [near, far]) end.destroy();
    },
    mend() {
      open = true;
    },
    /** The present connections stay open, but lose all that goes `up` to the server, or `down` from it. */
    stall(...ways) {
      for (const pair of pairs) for (const way of ways) pair[way] = false;
    },
    /** Slips a short frame in among the server's own. */
    inject(text, opcode = 1) {
      const frame = Buffer.concat([Buffer.of(0x80 | opcode, Buffer.byteLength(text)), Buffer.from(text)]);
      for (const { near } of pairs) near.write(frame);
    },
  };
  onTestFinished(() => {
    proxy.cut();
    listener.close();
  });
  return proxy;
}
