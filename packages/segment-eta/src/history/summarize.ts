import type { Store } from '@statusline-kit/core';
import { JOBS, readAll, TURNS, trim } from './log';
import { jobLengthsOf, lengthsOf, pacesOf } from './summary';

export const LENGTHS = 'lengths-v1';
export const PACES = 'paces-v1';
export const JOB_LENGTHS = 'job-lengths-v1';

/** In a larger history a few turns make no difference, and reading the logs takes a noticeable time. */
export const SMALL_HISTORY_TURNS = 500;

export interface Counts {
  turns: number;
  jobs: number;
}

export function countHistory(store: Store): Counts {
  return { turns: readAll(store, TURNS).size, jobs: readAll(store, JOBS).size };
}

/** Trims history to its caps, and rebuilds the summaries that a refresh reads. `null` if it could not save. */
export function summarize(store: Store): Counts | null {
  let [turns, jobs] = [trim(store, TURNS), trim(store, JOBS)];
  for (;;) {
    const counts = { turns: turns.length, jobs: jobs.length };
    const isSaved =
      store.set(JOB_LENGTHS, jobLengthsOf(jobs)) &&
      store.set(PACES, pacesOf(turns)) &&
      store.set(LENGTHS, lengthsOf(turns));
    if (!isSaved) return null;
    if (counts.turns >= SMALL_HISTORY_TURNS) return counts;
    // Another window may have added a turn, and had its newer summary replaced by this one.
    [turns, jobs] = [trim(store, TURNS), trim(store, JOBS)];
    if (turns.length === counts.turns && jobs.length === counts.jobs) return counts;
  }
}
