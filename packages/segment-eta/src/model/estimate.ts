import { type Lengths, ofSkill } from '../history/summary';
import coefficients from './coefficients.json';
import { featuresOf } from './features';
import { type Habit, habitOf } from './habit';
import { estimateFrom, type Forecast, type Moment } from './moment';
import { chanceOf, evaluate, type Network } from './network';
import { baseline, SOON_S } from './scale';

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
  const soon = chanceOf(doublings.at(-1) ?? 0);
  return { ...estimate, soon: habit ? soon + habit.trust * (habit.chanceWithin(SOON_S) - soon) : soon };
}
