import { type Lengths, ofSkill } from '../history/summary';
import coefficients from './coefficients.json';
import { baseline, featuresOf } from './features';
import { type Habit, habitOf } from './habit';
import { type Estimate, estimateFrom, type Moment } from './moment';
import { evaluate, type Network } from './network';

const MIN_S = 1;
const MAX_S = 24 * 3600;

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
    habit: habitOf(ofSkill(lengths, trace.skill) ?? [], elapsedS) ?? habitOf(lengths.all, elapsedS),
  };
}

export function estimateByModel(
  { baseline, features, habit }: Evidence,
  network: Network = coefficients,
): Estimate {
  const doublings = evaluate(network, features);
  return estimateFrom((quantile, index) => {
    const fitted = 2 ** (baseline + (doublings[index] ?? 0));
    const blended = habit
      ? fitted * (Math.max(MIN_S, habit.secondsAt(quantile)) / fitted) ** habit.trust
      : fitted;
    return Math.min(MAX_S, Math.max(MIN_S, blended));
  });
}
