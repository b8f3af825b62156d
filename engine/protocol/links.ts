/** The contract of a link between two devices. The server gives a code, and then only passes on what each sends. */

import * as v from "valibot";
import { about, orElse, text, time } from "./fields.ts";
import { ErrorMessage } from "./schemas.ts";

export const LinkRequest = v.object({
  type: v.literal("relay", orElse({ code: "not_one_of", choices: ["relay"] })),
  data: about(text, "For the other device. The server neither reads it nor keeps it."),
});
export type LinkRequest = v.InferOutput<typeof LinkRequest>;

export const LinkMessage = v.variant("type", [
  v.object({ type: v.literal("code"), code: text, now: time, expiresAt: time }),
  v.object({ type: v.literal("met") }),
  LinkRequest,
  ErrorMessage,
]);
export type LinkMessage = v.InferOutput<typeof LinkMessage>;
