/** The routes of a person's own list. There is no way to name somebody else's. */
import { Hono } from "hono";
import { ListChange } from "../../engine/protocol/lists.ts";
import { withRetries } from "../faults.ts";
import { mayNotMake } from "./limits.ts";
import { type App, bodyOf, callerOf, unless } from "./requests.ts";
import { respond } from "./responses.ts";

export const lists = new Hono<App>({ strict: false });

lists.get("/me", async (c) => {
  const person = callerOf(c);
  return respond(await withRetries(async () => c.env.LISTS.getByName(person).read(person)));
});

/** Keys cost nothing, and each can have a list. So whatever writes to one counts against the caller's address. */
lists.patch("/me", async (c) => {
  const person = callerOf(c);
  const change = await bodyOf(c, ListChange);
  await unless(mayNotMake(c.env, c.req.raw));
  return respond(await withRetries(async () => c.env.LISTS.getByName(person).change(person, change)));
});

lists.delete("/me", async (c) => {
  const person = callerOf(c);
  await unless(mayNotMake(c.env, c.req.raw));
  await withRetries(async () => c.env.LISTS.getByName(person).forget());
  return respond({ json: "{}" }, 204);
});
