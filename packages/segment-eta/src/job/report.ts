import type { Session, SessionState } from '@statusline-kit/core';

/** The host hands a queued report to an idle model well within this time. */
const DELIVERY_MS = 5000;

/**
 * Between a worker's end and the turn that takes in its report, nothing runs, yet the job is not over. This is the
 * time until which that turn is expected, or `null` if no report is queued.
 */
export function reportDueBy({ jobs }: SessionState, { turn }: Session): number | null {
  const ends = jobs.list
    .filter(({ isEndQueued, isOpenEnded, isPast }) => isEndQueued && !isOpenEnded && !isPast)
    .flatMap(({ state, endedAt }) => (state === 'done' || state === 'failed' ? (endedAt ?? []) : []));
  return ends.length > 0 && turn?.state === 'done'
    ? Math.max(turn.endedAt ?? 0, ...ends) + DELIVERY_MS
    : null;
}
