import type { Bins } from '../history/bins';
import type { BySkill } from '../history/summary';
import { crewOf, type WholeJob } from '../job/job';
import coefficients from './coefficients.json';
import { type Evidence, estimateByModel } from './estimate';
import { habitOf } from './habit';
import { type Estimate, estimateFrom, type Forecast } from './moment';

/** The log of a usual time left. The model predicts the distance from it. */
const BASELINE = 9;
/** The fit has no longer job. */
const LONGEST_S = 8 * 3600;
/** After the last worker's end, the figure takes this long to become that of the turn which takes in its report. */
const HANDOVER_MS = 15_000;

/** Nothing here changes when a turn or a worker ends, so the figure does not jump then. */
export function jobEvidenceOf(
  { elapsedS, members, skill }: WholeJob,
  lengths: BySkill<Bins> | null,
): Evidence {
  const crews = members.map(crewOf);
  return {
    baseline: BASELINE,
    features: [
      Math.log2(Math.min(elapsedS, LONGEST_S) + 30) - 8,
      +crews.includes('workflow'),
      +crews.includes('teammate'),
    ],
    habit: lengths && habitOf(lengths, skill, elapsedS),
  };
}

function combined(first: Estimate, second: Estimate, combine: (a: number, b: number) => number): Estimate {
  return {
    remainingS: combine(first.remainingS, second.remainingS),
    lowS: combine(first.lowS, second.lowS),
    highS: combine(first.highS, second.highS),
  };
}

export function estimateWithWorkers(evidence: Evidence): Forecast {
  return estimateByModel(evidence, coefficients.job);
}

/** The time left of a job that has, or has had, workers. `turn` is the forecast for its latest turn. */
export function estimateJob(job: WholeJob, evidence: Evidence, turn: Forecast | null, now: number): Forecast {
  const workers = estimateWithWorkers(evidence);
  if (!turn || job.workersEndedAt === null) return workers;
  const share = Math.min(1, Math.max(0, (now - job.workersEndedAt) / HANDOVER_MS));
  return {
    ...combined(workers, turn, (from, to) => from ** (1 - share) * to ** share),
    soon: workers.soon + (turn.soon - workers.soon) * share,
  };
}

/** A turn does not outlast its job. The turn gives way, since its figure ends with it and the job's must go on. */
export function withinJob(turn: Estimate, job: Estimate): Estimate {
  return combined(turn, job, Math.min);
}

/** The backtest's baseline: the job takes as long again as it has so far. */
export function estimateByElapsed(elapsedS: number): Estimate {
  return estimateFrom((quantile) => (elapsedS * quantile) / (1 - quantile));
}
