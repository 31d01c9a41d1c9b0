import { type Bins, countOf, quantileOf } from '../history/bins';
import { type BySkill, ofSkill } from '../history/summary';

const MIN_JOBS = 3;
const MIN_LONGER_JOBS = 2;

/**
 * The median of how much longer the person's past jobs went on, once they had lasted this long. Runs of the same
 * skill come first. There is no prior: how long a crew works depends too much on what it is asked.
 */
export function secondsLeftOfJob(
  lengths: BySkill<Bins>,
  skill: string | null,
  elapsedS: number,
): number | null {
  const longer = [ofSkill(lengths, skill) ?? [], lengths.all]
    .filter((bins) => countOf(bins) >= MIN_JOBS)
    .map((bins) => bins.filter(([workS]) => workS > elapsedS))
    .find((bins) => countOf(bins) >= MIN_LONGER_JOBS);
  return longer ? quantileOf(longer, 0.5) - elapsedS : null;
}
