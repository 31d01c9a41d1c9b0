import { FLOOR_S } from '../model/moment';

/** One estimate beside what came true. */
export interface Trial {
  elapsedS: number;
  truthS: number;
  remainingS: number;
  lowS?: number;
  highS?: number;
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

function median(values: readonly number[]): number {
  return rounded(values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0);
}

function missOf({ remainingS, truthS }: Trial): number {
  return Math.abs(Math.log2(floored(remainingS) / floored(truthS)));
}

/** Which quarter of its turn a moment fell in, from 0 to 3. */
export function quarterOf(elapsedS: number, lengthS: number): number {
  return Math.min(3, Math.floor((4 * elapsedS) / lengthS));
}

export function scoresOf(trials: readonly Trial[]): Scores {
  const misses = trials.map(missOf);
  const ranges = trials.flatMap(({ lowS, highS, truthS }) =>
    lowS === undefined || highS === undefined
      ? []
      : { low: floored(lowS), high: floored(highS), truth: floored(truthS) },
  );
  return {
    logError: mean(misses),
    within2x: mean(misses.map((miss) => +(miss <= 1))),
    within3x: mean(misses.map((miss) => +(miss <= Math.log2(3)))),
    medianError: median(
      trials.map(({ remainingS, truthS }) => Math.abs(remainingS - truthS) / floored(truthS)),
    ),
    coverage:
      ranges.length > 0 ? mean(ranges.map(({ low, high, truth }) => +(low <= truth && truth <= high))) : null,
    rangeWidth: ranges.length > 0 ? median(ranges.map(({ low, high }) => high / low)) : null,
    logErrorByQuarter: [0, 1, 2, 3].map((quarter) => {
      const own = trials.filter(({ elapsedS, truthS }) => quarterOf(elapsedS, elapsedS + truthS) === quarter);
      return own.length > 0 ? mean(own.map(missOf)) : null;
    }),
  };
}
