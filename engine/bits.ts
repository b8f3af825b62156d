/** Sets of the numbers 0 to 29, each held in the bits of one small integer. */

export const hasBit = (bits: number, index: number): boolean => ((bits >> index) & 1) === 1;

export function countBits(bits: number): number {
  const pairs = bits - ((bits >> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** The member that has `n` smaller ones. */
export function nthBit(bits: number, n: number): number {
  let rest = bits;
  for (let skipped = 0; skipped < n; skipped++) rest &= rest - 1;
  return lowestBit(rest);
}

/** The set of 0 up to, but not including, `count`. */
export const firstBits = (count: number): number => (1 << count) - 1;

export const bitsOf = (members: readonly number[]): number => members.reduce((bits, member) => bits | (1 << member), 0);

/** The next member above `index`, or else the lowest: going round a table. */
export function nextBit(bits: number, index: number): number {
  const above = bits & (-2 << index);
  return lowestBit(above === 0 ? bits : above);
}
