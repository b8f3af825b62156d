import ipaddr from "ipaddr.js";
import { failure } from "./responses.ts";

/** Cloudflare sets this header itself, whatever the caller sent. */
const addressOf = (request: Request) => ipaddr.process(request.headers.get("CF-Connecting-IP") ?? "127.0.0.1");

export const isLoopback = (request: Request): boolean => addressOf(request).range() === "loopback";

/** One subscriber has a whole IPv6 /64, so that counts as one address. */
const subscriberOf = (address: ipaddr.IPv4 | ipaddr.IPv6): string => address.toByteArray().slice(0, 8).join(".");

/** The refusal, if the visitor's address has done this too often in the last minute. */
export async function overLimit(limiter: RateLimit, request: Request, what: string): Promise<Response | null> {
  if (isLoopback(request)) return null;
  const { success } = await limiter.limit({ key: subscriberOf(addressOf(request)) });
  return success
    ? null
    : failure("rate_limited", `Too many ${what} from your address. Wait a minute.`, { "Retry-After": "60" });
}
