/** A row of weights, in thousandths. The last is the constant term. */
type Row = readonly number[];

/** A linear quantile regression with one small hidden layer beside it. */
export interface Network {
  /** One row for each hidden unit, over the features. */
  hidden: readonly Row[];
  /** One row for each quantile, over the features and then the hidden units. */
  output: readonly Row[];
}

function weigh(row: Row, values: readonly number[]): number {
  let sum = row[values.length] ?? 0;
  for (let index = 0; index < values.length; index++) sum += (row[index] ?? 0) * (values[index] ?? 0);
  return sum / 1000;
}

/** For each quantile, how many doublings the time left lies above the baseline. */
export function evaluate({ hidden, output }: Network, features: readonly number[]): number[] {
  const values = features.concat(hidden.map((row) => Math.max(0, weigh(row, features))));
  return output.map((row) => weigh(row, values));
}
