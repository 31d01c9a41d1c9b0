import { glancesAtJobs } from '../src/backtest/glances';
import type { Glance } from '../src/backtest/replay';
import type { Guess } from '../src/backtest/scores';
import { finishedBefore } from '../src/backtest/sessions';
import { jobLengthsOf } from '../src/history/summary';
import { isWorking } from '../src/job/job';
import { type Evidence, estimateByModel } from '../src/model/estimate';
import { estimateByElapsed, jobEvidenceOf } from '../src/model/job';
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

interface Seen {
  isScored: boolean;
  warm: Evidence;
  elapsed: Guess;
}

/** One person's glances while a worker runs, job by job, in all their sessions. */
function samplesOf({ learned, later }: Person): Glance<Seen>[][] {
  const sessions = [...learned, ...later];
  return sessions
    .flatMap((recorded) => {
      const lengths = jobLengthsOf(finishedBefore(recorded, sessions).jobs);
      return glancesAtJobs(recorded, ({ job }) => ({
        isScored: job.members.some(isWorking),
        warm: jobEvidenceOf(job, lengths[job.crew] ?? null),
        elapsed: estimateByElapsed(job.elapsedS),
      }));
    })
    .map((glances) => glances.filter(({ seen }) => seen.isScored))
    .filter((glances) => glances.length > 0);
}

/** Prints the figures with one person left out at a time. `null` when under two people have a job. */
export function fitJobs(people: Person[]): Network | null {
  const jobs = people.map(samplesOf).filter((own) => own.length > 0);
  if (jobs.length < 2) return null;
  const scored = jobs.map((own) => own.flat());
  const examples = scored.map((own) =>
    own.map(({ seen, truthS }) => exampleOf(seen.warm, truthS, scoredWeight(own.length))),
  );
  const networks = crossValidate(examples, jobs.length, SETTINGS);
  console.log(`${jobs.flat().length} jobs of ${jobs.length} people`);
  console.table({
    model: figuresOf(scored, ({ warm }, person) => estimateByModel(warm, networks[person])),
    'no history': figuresOf(scored, ({ warm }, person) =>
      estimateByModel({ ...warm, habit: null }, networks[person]),
    ),
    'as long again': figuresOf(scored, ({ elapsed }) => elapsed),
  });
  return train(examples.flat(), SETTINGS);
}
