export type FaultKind = "slow" | "illegal" | "crashed" | "silent" | "unflushed" | "flooded" | "chatter" | "withdrawn";

/** Something that a program did wrong, in words for its author. */
export class Fault extends Error {
  readonly kind: FaultKind;

  constructor(kind: FaultKind, message: string) {
    super(message);
    this.kind = kind;
  }
}
