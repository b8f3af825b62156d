const SLOTS = 1 << 17;
const EMPTY = 0;
const PROVED = 1;
const REFUTED = 2;

/** What has been worked out about positions, in a fixed space. A new entry may push an old one out. */
export interface Proofs {
  /** The position in question: write it here before each call. Whole keys are kept, so an answer is never another's. */
  key: Int32Array;
  recall(): boolean | undefined;
  remember(proved: boolean): void;
}

export function makeProofs(keyLength: number): Proofs {
  const key = new Int32Array(keyLength);
  const keys = new Int32Array(SLOTS * keyLength);
  const answers = new Uint8Array(SLOTS);

  function slotOfKey(): number {
    let hash = 0;
    for (let n = 0; n < keyLength; n++) hash = Math.imul(hash ^ (hash >>> 15) ^ key[n], 0x9e3779b1);
    return (hash >>> 15) % SLOTS;
  }

  return {
    key,
    recall() {
      const slot = slotOfKey();
      if (answers[slot] === EMPTY) return undefined;
      for (let n = 0; n < keyLength; n++) if (keys[slot * keyLength + n] !== key[n]) return undefined;
      return answers[slot] === PROVED;
    },
    remember(proved) {
      const slot = slotOfKey();
      keys.set(key, slot * keyLength);
      answers[slot] = proved ? PROVED : REFUTED;
    },
  };
}
