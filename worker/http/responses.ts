import { quote } from "../../engine/checked.ts";
import type { Failure } from "../../engine/protocol/schemas.ts";
import type { Answer } from "../env.ts";

const STATUS = {
  bad_request: 400,
  not_found: 404,
  too_large: 413,
  upgrade_required: 426,
  rate_limited: 429,
  internal: 500,
};

export type FailureCode = keyof typeof STATUS;

/** The site's `_headers` file covers static assets only. */
const HEADERS = {
  "Access-Control-Allow-Origin": "*",
  "Access-Control-Expose-Headers": "Retry-After",
  "Cache-Control": "no-store",
  "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
  "Content-Type": "application/json; charset=utf-8",
  "X-Content-Type-Options": "nosniff",
};

export const json = (body: unknown, status = 200, headers = {}): Response =>
  new Response(JSON.stringify(body), { status, headers: { ...HEADERS, ...headers } });

export const failure = (code: FailureCode, message: string, headers = {}): Response =>
  json({ error: { code, message } } satisfies Failure, STATUS[code], headers);

export const respond = (answer: Answer): Response =>
  "json" in answer ? new Response(answer.json, { headers: HEADERS }) : failure(answer.code, answer.message);

export const preflight = (): Response =>
  new Response(null, {
    status: 204,
    headers: {
      "Access-Control-Allow-Origin": "*",
      "Access-Control-Allow-Methods": "GET, POST",
      "Access-Control-Allow-Headers": "*",
      "Access-Control-Max-Age": "86400",
    },
  });

export const noSuchTable = (id: string): Answer => ({
  code: "not_found",
  message: `There is no table ${quote(id)}. Check the address: it may also have expired.`,
});
