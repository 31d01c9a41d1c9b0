import type { Lengths } from '../history/summary';
import coefficients from './coefficients.json';
import { featuresOf } from './features';
import { type Habit, habitOf } from './habit';
import { estimateFrom, type Forecast, type Moment } from './moment';
import { chanceOf, evaluate, type Network } from './network';
import { baseline, SOON_S } from './scale';

const MIN_S = 1;
const MAX_S = 24 * 3600;
/** Of an end before the high end of the range. They change by about 1 with each doubling of the time. */
const HIGH_END_LOG_ODDS = Math.log(0.85 / 0.15);

/** All that the model takes from a moment and a history, apart from its coefficients. */
export interface Evidence {
  baseline: number;
  features: number[];
  habit: Habit | null;
}

export function evidenceOf(moment: Moment, lengths: Lengths): Evidence {
  const { elapsedS, trace } = moment;
  return {
    baseline: baseline(elapsedS),
    features: featuresOf(moment, lengths),
    habit: habitOf(lengths, trace.skill, elapsedS),
  };
}

export function estimateByModel(
  { baseline, features, habit }: Evidence,
  network: Network = coefficients.turn,
): Forecast {
  const doublings = evaluate(network, features);
  const estimate = estimateFrom((quantile, index) => {
    const fitted = 2 ** (baseline + (doublings[index] ?? 0));
    const blended = habit
      ? fitted * (Math.max(MIN_S, habit.secondsAt(quantile)) / fitted) ** habit.trust
      : fitted;
    return Math.min(MAX_S, Math.max(MIN_S, blended));
  });
  const [, , high = 0, fittedOdds = 0] = doublings;
  // The high end gives the odds too, and the mean of the two is right more often than either.
  const oddsByRange = HIGH_END_LOG_ODDS + Math.log2(SOON_S) - baseline - high;
  const soon = chanceOf((fittedOdds + oddsByRange) / 2);
  return { ...estimate, soon: habit ? soon + habit.trust * (habit.chanceWithin(SOON_S) - soon) : soon };
}
