import type { Estimate } from '../model/moment';
import type { Steps } from '../turn/steps';

/** A running turn never looks finished. */
export const MAX_PROGRESS = 0.97;
const NEAR_END = 0.9;
/** The effort, in calls, at which that measure stands at one half. */
const HALF_EFFORT = 20;
/** A stretch with no calls, such as a long build, counts as one call in this time. */
const SECONDS_PER_CALL = 30;

/** What a turn or a job has done so far. A job's steps are its workers. */
export interface Work {
  elapsedS: number;
  calls: number;
  steps: Steps | null;
}

/**
 * How far along the work seems. The share of time alone would stick near 55%, because the longer it has run, the
 * longer it is likely to go on. Effort only ever grows, and steps are a count of what is done.
 */
export function progressOf({ steps, calls, elapsedS }: Work, { remainingS }: Estimate): number {
  const byTime = elapsedS > 0 ? elapsedS / (elapsedS + remainingS) : 0;
  const effort = calls + elapsedS / SECONDS_PER_CALL;
  const guess = 0.6 * byTime + (0.4 * effort) / (effort + HALF_EFFORT);
  // The step under way counts as half done, and the answer as one step more.
  return Math.min(MAX_PROGRESS, steps ? (guess + (steps.done + 0.5) / (steps.total + 1)) / 2 : guess);
}

/** While the work is finishing, the whole gauge is drawn into the end of the bar, so that it still moves. */
export function barOf(progress: number, isFinishing: boolean): number {
  const bar = isFinishing ? NEAR_END + (MAX_PROGRESS - NEAR_END) * progress : progress;
  return Math.round(Math.max(bar, progress) * 10_000) / 10_000;
}

/** The bar has a filled cell from the first instant, and 0% beside it would look wrong. */
export function percentOf(progress: number): number {
  return Math.max(Math.ceil(progress), Math.floor(progress * 100));
}
