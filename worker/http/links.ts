/** The routes by which two devices meet. */
import { Hono } from "hono";
import { problemOf, withRetries } from "../faults.ts";
import { newCode, parseCode } from "../link/code.ts";
import { mayNotTryCode } from "./limits.ts";
import { type App, expectSocket } from "./requests.ts";
import { refusedSocket } from "./responses.ts";

export const links = new Hono<App>({ strict: false });

links.get("/links/ws", async (c) => {
  await expectSocket(c);
  for (;;) {
    const code = newCode(Date.now());
    const response = await withRetries(() =>
      c.env.LINKS.getByName(code).fetch(`https://link/${code}?offer`, c.req.raw),
    );
    // Otherwise somebody else was given the same code a moment ago.
    if (response.status !== 409) return response;
  }
});

/** It is not tried again if the call fails, since the first try may have used the code. */
links.get("/links/:code/ws", async (c) => {
  await expectSocket(c);
  const limited = await mayNotTryCode(c.env, c.req.raw);
  if (limited) return refusedSocket(limited);
  const code = parseCode(c.req.param("code"));
  if (code === null) return refusedSocket(problemOf({ code: "wrong_code" }));
  return c.env.LINKS.getByName(code).fetch(`https://link/${code}`, c.req.raw);
});
