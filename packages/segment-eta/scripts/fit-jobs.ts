import { glancesAtWorkers } from '../src/backtest/glances';
import { estimateByModel } from '../src/model/estimate';
import type { Network } from '../src/model/network';
import { crossValidate, figuresOf, scoredWeight } from './cross-validation';
import type { Person } from './people';
import { exampleOf, type Settings, train } from './train';

/** Jobs are too few for a hidden layer. */
const SETTINGS: Settings = {
  hiddenUnits: 0,
  noise: 0,
  hiddenPenalty: 0,
  linearPenalty: 0.04,
  quantiles: [0.12, 0.5, 0.88],
};

/** Prints the figures with one person left out at a time. `null` when under two people have a job. */
export function fitJobs(people: Person[]): Network | null {
  const jobs = people
    .map(({ learned, later }) => glancesAtWorkers([...learned, ...later]))
    .filter((own) => own.length > 0);
  if (jobs.length < 2) return null;
  const scored = jobs.map((own) => own.flat());
  const examples = scored.map((own) =>
    own.map(({ seen, truthS }) => exampleOf(seen.evidence, truthS, scoredWeight(own.length))),
  );
  const networks = crossValidate(examples, jobs.length, SETTINGS);
  console.log(`${jobs.flat().length} jobs of ${jobs.length} people`);
  console.table({
    model: figuresOf(scored, ({ evidence }, person) => estimateByModel(evidence, networks[person])),
    'no history': figuresOf(scored, ({ evidence }, person) =>
      estimateByModel({ ...evidence, habit: null }, networks[person]),
    ),
    'as long again': figuresOf(scored, ({ elapsed }) => elapsed),
  });
  return train(examples.flat(), SETTINGS);
}
