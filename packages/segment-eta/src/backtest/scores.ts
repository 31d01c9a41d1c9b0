import { FLOOR_S } from '../model/scale';

/** Some methods give no range. */
export interface Guess {
  remainingS: number;
  lowS?: number;
  highS?: number;
}

/** One estimate beside what came true. */
export interface Trial extends Guess {
  elapsedS: number;
  truthS: number;
  /** How much it counts in the scores. Default 1. */
  weight?: number;
}

/** Shares are from 0 to 1. */
export interface Scores {
  /** The mean of |log2(estimate / truth)|: 1 is a typical miss of 2x. */
  logError: number;
  within2x: number;
  within3x: number;
  /** The median of |estimate - truth| / truth. */
  medianError: number;
  /** The share of truths inside the range. `null` for a method that has none. */
  coverage: number | null;
  /** The median of high / low. */
  rangeWidth: number | null;
  /** The log error in each quarter of the turn. */
  logErrorByQuarter: (number | null)[];
}

const floored = (seconds: number): number => Math.max(FLOOR_S, seconds);
const rounded = (value: number): number => Math.round(value * 1000) / 1000;

export function mean(values: readonly number[]): number {
  return rounded(values.reduce((sum, value) => sum + value, 0) / values.length);
}

type Measure = (trial: Trial) => number;

function sumOf(trials: readonly Trial[], measure: Measure): number {
  return trials.reduce((sum, trial) => sum + (trial.weight ?? 1) * measure(trial), 0);
}

function meanOf(trials: readonly Trial[], measure: Measure): number {
  return rounded(sumOf(trials, measure) / sumOf(trials, () => 1));
}

function medianOf(trials: readonly Trial[], measure: Measure): number {
  let below = sumOf(trials, () => 0.5);
  for (const trial of trials.toSorted((a, b) => measure(a) - measure(b))) {
    below -= trial.weight ?? 1;
    if (below < 0) return rounded(measure(trial));
  }
  return 0;
}

function missOf({ remainingS, truthS }: Trial): number {
  return Math.abs(Math.log2(floored(remainingS) / floored(truthS)));
}

/** Which quarter of its turn a moment fell in, from 0 to 3. */
export function quarterOf(elapsedS: number, lengthS: number): number {
  return Math.min(3, Math.floor((4 * elapsedS) / lengthS));
}

export function scoresOf(trials: readonly Trial[]): Scores {
  const hasRange = trials.some(({ lowS }) => lowS !== undefined);
  const covers: Measure = ({ lowS = 0, highS = 0, truthS }) =>
    +(floored(lowS) <= floored(truthS) && floored(truthS) <= floored(highS));
  return {
    logError: meanOf(trials, missOf),
    within2x: meanOf(trials, (trial) => +(missOf(trial) <= 1)),
    within3x: meanOf(trials, (trial) => +(missOf(trial) <= Math.log2(3))),
    medianError: medianOf(
      trials,
      ({ remainingS, truthS }) => Math.abs(remainingS - truthS) / floored(truthS),
    ),
    coverage: hasRange ? meanOf(trials, covers) : null,
    rangeWidth: hasRange
      ? medianOf(trials, ({ lowS = 0, highS = 0 }) => floored(highS) / floored(lowS))
      : null,
    logErrorByQuarter: [0, 1, 2, 3].map((quarter) => {
      const own = trials.filter(({ elapsedS, truthS }) => quarterOf(elapsedS, elapsedS + truthS) === quarter);
      return own.length > 0 ? meanOf(own, missOf) : null;
    }),
  };
}
