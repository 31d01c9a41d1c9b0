import type { Glance } from '../src/backtest/replay';
import { type Guess, scoresOf } from '../src/backtest/scores';
import type { Network } from '../src/model/network';
import { type Example, type Settings, train } from './train';

/** In the scores, nobody counts for more than this many glances. */
const SCORED_CAP = 500;

export function scoredWeight(glances: number): number {
  return Math.min(1, SCORED_CAP / glances);
}

/** For each person, a network that was fitted without them. `examples` has one list for each. */
export function crossValidate(examples: Example[][], folds: number, settings: Settings): Network[] {
  const networks = Array.from({ length: folds }, (_, fold) =>
    train(examples.filter((_, person) => person % folds !== fold).flat(), settings),
  );
  return examples.flatMap((_, person) => networks[person % folds] ?? []);
}

/** One row of a table of accuracy. `glances` has one list for each person. */
export function figuresOf<T>(glances: Glance<T>[][], guess: (seen: T, person: number) => Guess): object {
  const trials = glances.flatMap((own, person) =>
    own.map(({ elapsedS, truthS, seen }) => ({
      elapsedS,
      truthS,
      weight: scoredWeight(own.length),
      ...guess(seen, person),
    })),
  );
  const { logError, within2x, within3x, coverage, rangeWidth, logErrorByQuarter } = scoresOf(trials);
  const lastQuarter = logErrorByQuarter.at(-1);
  return { glances: trials.length, logError, lastQuarter, within2x, within3x, coverage, rangeWidth };
}
