import { failure } from "./responses.ts";

/** Cloudflare sets this header itself, whatever the caller sent. */
const addressOf = (request: Request) => request.headers.get("CF-Connecting-IP") ?? "127.0.0.1";

export const isLoopback = (request: Request): boolean => /^(::1|(::ffff:)?127(\.\d+){3})$/i.test(addressOf(request));

/** One subscriber has a whole IPv6 /64, so that counts as one address. */
function subscriberOf(address: string): string {
  if (address.includes(".")) return address.replace(/^::ffff:/i, "");
  const [head, tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(Math.max(0, 8 - head.length - tail.length)).fill("0"), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16))
    .join(":");
}

/** The refusal, if the visitor's address has done this too often in the last minute. */
export async function overLimit(limiter: RateLimit, request: Request, what: string): Promise<Response | null> {
  if (isLoopback(request)) return null;
  const { success } = await limiter.limit({ key: subscriberOf(addressOf(request)) });
  return success
    ? null
    : failure("rate_limited", `Too many ${what} from your address. Wait a minute.`, { "Retry-After": "60" });
}
