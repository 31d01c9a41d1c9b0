import { type Bins, countOf } from '../history/bins';
import { type BySkill, ofSkill } from '../history/summary';

const MIN_TURNS = 3;
/** Spreads of log2 length. Ordinary turns have about 2, and are left to the network. */
const FULL_TRUST_SPREAD = 0.4;
const NO_TRUST_SPREAD = 1;
/** No job is more regular than this, whatever its few samples say. */
const MIN_SPREAD = 0.25;

export interface Habit {
  /** From 0 to 1. */
  trust: number;
  secondsAt(quantile: number): number;
  chanceWithin(seconds: number): number;
}

/**
 * The time left if this turn or job is like past ones that all took about as long as each other, such as the runs of a
 * release script. The network was fitted on irregular work, and would never believe so much of a history.
 */
function habitIn(lengths: Bins, elapsedS: number): Habit | null {
  const turns = countOf(lengths);
  if (turns < MIN_TURNS) return null;
  const mean = lengths.reduce((sum, bin) => sum + bin[1] * Math.log2(1 + bin[0]), 0) / turns;
  const squares = lengths.reduce((sum, bin) => sum + bin[1] * (Math.log2(1 + bin[0]) - mean) ** 2, 0);
  // One imagined turn that is off by a doubling keeps a lucky few from passing for a habit.
  const spread = Math.max(MIN_SPREAD, Math.sqrt((squares + 1) / turns));
  if (spread >= NO_TRUST_SPREAD) return null;

  // A log-logistic curve of that mean and spread, given that the turn has lasted until now.
  const shape = Math.PI / (Math.sqrt(3) * spread * Math.LN2);
  const median = 2 ** mean;
  const lasts = (seconds: number): number => 1 / (1 + (seconds / median) ** shape);
  const stillRunning = lasts(elapsedS);
  const regularity = Math.min(1, (NO_TRUST_SPREAD - spread) / (NO_TRUST_SPREAD - FULL_TRUST_SPREAD));
  return {
    // A turn that has outlasted nearly all the others is not one of them.
    trust: regularity * (turns / (turns + 1)) * (stillRunning / (stillRunning + 0.05)),
    secondsAt: (quantile) => median * (1 / (stillRunning * (1 - quantile)) - 1) ** (1 / shape) - elapsedS,
    chanceWithin: (seconds) => 1 - lasts(elapsedS + seconds) / stillRunning,
  };
}

/** Runs of the same skill or command come first. */
export function habitOf(lengths: BySkill<Bins>, skill: string | null, elapsedS: number): Habit | null {
  return habitIn(ofSkill(lengths, skill) ?? [], elapsedS) ?? habitIn(lengths.all, elapsedS);
}
