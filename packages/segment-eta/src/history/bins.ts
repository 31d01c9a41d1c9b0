/** A histogram, in rising order: a value and how many turns had about that value. */
export type Bins = [value: number, count: number][];

/** Each bin stands at the mean of its own values, so a job that always takes 5 minutes is kept as 5 minutes. */
export function toBins(values: readonly number[], binsPerDoubling: number): Bins {
  const bins = new Map<number, [sum: number, count: number]>();
  for (const value of values) {
    const index = Math.floor(binsPerDoubling * Math.log2(1 + value));
    const [sum, count] = bins.get(index) ?? [0, 0];
    bins.set(index, [sum + value, count + 1]);
  }
  return [...bins].sort(([a], [b]) => a - b).map(([, [sum, count]]) => [Math.round(sum / count), count]);
}

export function isBins(value: unknown): value is Bins {
  return (
    Array.isArray(value) && value.every((bin) => Array.isArray(bin) && isAmount(bin[0]) && isAmount(bin[1]))
  );
}

export function isAmount(value: unknown): value is number {
  return typeof value === 'number' && value >= 0 && value <= Number.MAX_SAFE_INTEGER;
}

export function countOf(bins: Bins): number {
  return bins.reduce((sum, bin) => sum + bin[1], 0);
}

/** Interpolates between neighbours, as for a sorted list. 0 for no values. */
export function quantileOf(bins: Bins, q: number): number {
  const position = (countOf(bins) - 1) * q;
  const below = nth(bins, Math.floor(position));
  return below + (nth(bins, Math.ceil(position)) - below) * (position - Math.floor(position));
}

function nth(bins: Bins, index: number): number {
  let passed = 0;
  for (const [value, count] of bins) {
    passed += count;
    if (passed > index) return value;
  }
  return 0;
}
