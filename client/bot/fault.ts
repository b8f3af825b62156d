import { quote } from "../../engine/checked.ts";

export type FaultKind = "slow" | "illegal" | "crashed" | "silent" | "unflushed" | "flooded" | "chatter" | "withdrawn";

/** Something that a program did wrong, in words for its author. */
export class Fault extends Error {
  readonly kind: FaultKind;

  constructor(kind: FaultKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

/** `why` is the table's reason, which may already name the move. */
export const illegalMove = (move: string, why: string): Fault =>
  new Fault("illegal", why.startsWith(quote(move)) ? `Illegal: ${why}` : `Illegal move ${quote(move)}: ${why}`);

export const slowMove = (move: string, ms: number, allowedMs: number): Fault =>
  new Fault("slow", `Too slow: ${quote(move)} came after ${Math.ceil(ms)} ms, and the turn had ${allowedMs}.`);
