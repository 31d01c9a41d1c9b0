import type { Estimate, Moment } from '../model/moment';

/** A running turn never looks finished. */
export const MAX_PROGRESS = 0.97;
/** The effort, in calls, at which that measure stands at one half. */
const HALF_EFFORT = 20;
/** A stretch with no calls, such as a long build, counts as one call in this time. */
const SECONDS_PER_CALL = 30;

/**
 * How far along the turn seems. The share of time alone would stick near 55%, because the longer a turn has
 * run, the longer it is likely to go on. Effort only ever grows, and steps are the model's own account.
 */
export function progressOf({ steps, trace, elapsedS }: Moment, { remainingS }: Estimate): number {
  const byTime = elapsedS > 0 ? elapsedS / (elapsedS + remainingS) : 0;
  const effort = trace.calls + elapsedS / SECONDS_PER_CALL;
  const guess = 0.6 * byTime + (0.4 * effort) / (effort + HALF_EFFORT);
  // The step under way counts as half done, and the answer as one step more.
  return Math.min(MAX_PROGRESS, steps ? (guess + (steps.done + 0.5) / (steps.total + 1)) / 2 : guess);
}

/** The bar has a filled cell from the first instant, and 0% beside it would look wrong. */
export function percentOf(progress: number): number {
  return Math.max(Math.ceil(progress), Math.floor(progress * 100));
}
