import type { Evidence } from '../src/model/estimate';
import { chanceOf, type Network } from '../src/model/network';
import { logOf, SOON_S } from '../src/model/scale';

const DROPOUT = 0.25;
const STEPS = 3000;
const BATCH = 256;
const RATE = 0.02;
/** How much the chance of an end within a minute counts, beside one quantile. */
const SOON_WEIGHT = 2;

export interface Settings {
  hiddenUnits: number;
  /** Each feature of each example that is drawn is made larger or smaller at random, by up to this share. */
  noise: number;
  hiddenPenalty: number;
  linearPenalty: number;
  /** A little outside 15% and 85%, because a range covers less of other people's work than of what it was fitted on. */
  quantiles: [low: number, median: number, high: number];
}

export interface Example {
  features: number[];
  /** The truth, in doublings above the baseline. */
  target: number;
  isSoon: boolean;
  weight: number;
}

export function exampleOf({ features, baseline }: Evidence, truthS: number, weight: number): Example {
  return { features, target: logOf(truthS) - baseline, isSoon: truthS <= SOON_S, weight };
}

/** A row of weights with its Adam moments. */
interface Row {
  weights: Float64Array;
  gradient: Float64Array;
  mean: Float64Array;
  square: Float64Array;
}

/** Numbers in [0, 1) that are the same on every run. */
function seededRandom(): () => number {
  let state = 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

function rowOf(length: number, initial: (index: number) => number): Row {
  const zeros = (): Float64Array => new Float64Array(length);
  return {
    weights: zeros().map((_, index) => initial(index)),
    gradient: zeros(),
    mean: zeros(),
    square: zeros(),
  };
}

function dot({ weights }: Row, values: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < weights.length; index++) sum += (weights[index] ?? 0) * (values[index] ?? 0);
  return sum;
}

function accumulate({ gradient }: Row, values: Float64Array, slope: number): void {
  for (let index = 0; index < gradient.length; index++)
    gradient[index] = (gradient[index] ?? 0) + slope * (values[index] ?? 0);
}

/** One Adam step, at a rate that falls to zero. The constant term, which is last, has no penalty. */
function descend(
  { weights, gradient, mean, square }: Row,
  step: number,
  penaltyAt: (index: number) => number,
): void {
  const rate = RATE * (1 - step / STEPS);
  weights.forEach((weight, index) => {
    const slope =
      (gradient[index] ?? 0) / BATCH + (index < weights.length - 1 ? penaltyAt(index) * weight : 0);
    const m = 0.9 * (mean[index] ?? 0) + 0.1 * slope;
    const s = 0.99 * (square[index] ?? 0) + 0.01 * slope * slope;
    mean[index] = m;
    square[index] = s;
    weights[index] = weight - (rate * m) / (Math.sqrt(s / (1 - 0.99 ** (step + 1))) + 1e-6);
  });
  gradient.fill(0);
}

/** Draws examples in proportion to their weights. */
function samplerOf(examples: readonly Example[], random: () => number): () => Example | undefined {
  const urn = examples.flatMap((example) =>
    Array<Example>(Math.floor(example.weight * 20 + random())).fill(example),
  );
  return () => urn[Math.floor(random() * urn.length)];
}

/**
 * Minimises the pinball loss of the three quantiles, and the log loss of an end within a minute. The same examples
 * always give the same network.
 */
export function train(examples: readonly Example[], settings: Settings): Network {
  const { hiddenUnits, hiddenPenalty, linearPenalty, quantiles } = settings;
  const random = seededRandom();
  const draw = samplerOf(examples, random);
  const width = examples[0]?.features.length ?? 0;
  const noise = (scale: number): number => (2 * random() - 1) * scale;
  const hidden = Array.from({ length: hiddenUnits }, () => rowOf(width + 1, () => noise(0.15)));
  const shared = hidden.map(() => noise(0.17));
  // A unit that lengthens the time left makes an end soon less likely.
  const output = [1, 1, 1, -1].map((sign) =>
    rowOf(width + hiddenUnits + 1, (index) => sign * (shared[index - width] ?? 0)),
  );
  const inputs = new Float64Array(width + 1).fill(1);
  const values = new Float64Array(width + hiddenUnits + 1).fill(1);

  function learnFrom({ features, target, isSoon }: Example): void {
    features.forEach((feature, index) => {
      inputs[index] = feature === 0 ? 0 : feature * (1 + noise(settings.noise));
      values[index] = inputs[index];
    });
    hidden.forEach((row, unit) => {
      values[width + unit] = random() < DROPOUT ? 0 : Math.max(0, dot(row, inputs)) / (1 - DROPOUT);
    });
    const slopes = output.map((row, index) => {
      const [sum, quantile] = [dot(row, values), quantiles[index]];
      const slope =
        quantile === undefined ? SOON_WEIGHT * (chanceOf(sum) - +isSoon) : +(sum > target) - quantile;
      accumulate(row, values, slope);
      return slope;
    });
    hidden.forEach((row, unit) => {
      if (values[width + unit] === 0) return;
      const slope = output.reduce(
        (sum, { weights }, index) => sum + (slopes[index] ?? 0) * (weights[width + unit] ?? 0),
        0,
      );
      accumulate(row, inputs, slope / (1 - DROPOUT));
    });
  }

  for (let step = 0; step < STEPS; step++) {
    for (let drawn = 0; drawn < BATCH; drawn++) {
      const example = draw();
      if (example) learnFrom(example);
    }
    for (const row of hidden) descend(row, step, () => hiddenPenalty);
    for (const row of output) descend(row, step, (index) => (index < width ? linearPenalty : hiddenPenalty));
  }
  const inThousandths = ({ weights }: Row): number[] =>
    Array.from(weights, (weight) => Math.round(weight * 1000));
  return { hidden: hidden.map(inThousandths), output: output.map(inThousandths) };
}
