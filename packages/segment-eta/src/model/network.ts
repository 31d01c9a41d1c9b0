/** A row of weights, in thousandths. The last is the constant term. */
type Row = readonly number[];

/** A linear quantile regression with one small hidden layer beside it. */
export interface Network {
  /** One row for each hidden unit, over the features. */
  hidden: readonly Row[];
  /** One row for each quantile and one for an end within a minute, over the features and then the hidden units. */
  output: readonly Row[];
}

function weigh(rows: readonly Row[], values: readonly number[]): number[] {
  return rows.map((row) => {
    let sum = row[values.length] ?? 0;
    for (let index = 0; index < values.length; index++) sum += (row[index] ?? 0) * (values[index] ?? 0);
    return sum / 1000;
  });
}

export function chanceOf(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** For each quantile, how many doublings the time left lies above the baseline. Then the log odds of an end soon. */
export function evaluate({ hidden, output }: Network, features: readonly number[]): number[] {
  return weigh(output, features.concat(weigh(hidden, features).map((sum) => Math.max(0, sum))));
}
