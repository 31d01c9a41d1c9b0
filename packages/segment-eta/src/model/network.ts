/** A row of weights, in thousandths. The last is the constant term. */
type Row = readonly number[];

/** A linear quantile regression with one small hidden layer beside it. */
export interface Network {
  /** One row for each hidden unit, over the features. */
  hidden: readonly Row[];
  /** One row for each quantile, over the features and then the hidden units. */
  output: readonly Row[];
}

/** Each row's weighted sum. Most values are zero, and passing over those saves most of the work. */
function weigh(rows: readonly Row[], values: readonly number[]): number[] {
  const sums = rows.map((row) => row[values.length] ?? 0);
  values.forEach((value, index) => {
    if (value === 0) return;
    for (let at = 0; at < rows.length; at++) sums[at] = (sums[at] ?? 0) + (rows[at]?.[index] ?? 0) * value;
  });
  return sums.map((sum) => sum / 1000);
}

/** For each quantile, how many doublings the time left lies above the baseline. */
export function evaluate({ hidden, output }: Network, features: readonly number[]): number[] {
  return weigh(output, features.concat(weigh(hidden, features).map((sum) => Math.max(0, sum))));
}
