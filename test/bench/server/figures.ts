export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

export const median = (values) => percentile(values, 0.5);

export const spread = (values) => `${median(values).toFixed(2)} ms (p99 ${percentile(values, 0.99).toFixed(2)})`;

export function report(what, figure) {
  console.log(`  ${what.padEnd(50)} ${figure}`);
}

/** Gives each contender short goes in turn, so that whatever else the machine does falls on all alike. */
export async function takeTurns(contenders, rounds, go) {
  const samples = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [n, contender] of contenders.entries()) samples[n].push(...(await go(contender)));
  }
  return samples;
}

export async function times(count, act) {
  const results = [];
  for (let n = 0; n < count; n++) results.push(await act(n));
  return results;
}
