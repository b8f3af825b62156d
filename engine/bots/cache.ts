/** Lists of numbers by key, in a fixed space. A new entry may push an old one out, but is never taken for it. */
export interface Cache {
  /** Write it before each call. It must not be all zeros, which is what an unused slot holds. */
  key: Int32Array;
  /** Says whether there is an entry, and if so copies it. */
  recall(into: Float64Array): boolean;
  remember(values: Float64Array): void;
}

const SLOT_BITS = 17;

export function createCache(keyLength: number, valueCount: number): Cache {
  const key = new Int32Array(keyLength);
  const keys = new Int32Array(keyLength << SLOT_BITS);
  const entries = new Float64Array(valueCount << SLOT_BITS);

  function slotOfKey(): number {
    let hash = 0;
    for (let n = 0; n < keyLength; n++) hash = Math.imul(hash ^ (hash >>> 15) ^ key[n], 0x9e3779b1);
    return hash >>> (32 - SLOT_BITS);
  }

  return {
    key,
    recall(into) {
      const slot = slotOfKey();
      for (let n = 0; n < keyLength; n++) if (keys[slot * keyLength + n] !== key[n]) return false;
      for (let n = 0; n < valueCount; n++) into[n] = entries[slot * valueCount + n];
      return true;
    },
    remember(values) {
      const slot = slotOfKey();
      for (let n = 0; n < keyLength; n++) keys[slot * keyLength + n] = key[n];
      for (let n = 0; n < valueCount; n++) entries[slot * valueCount + n] = values[n];
    },
  };
}
