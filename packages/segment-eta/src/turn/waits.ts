import type { HostStatus } from '@statusline-kit/core';
import { miscountedMs, type WorkClock } from './clock';

/** The waits on the person, in one turn, that only the host's status file reveals. */
export interface Waits {
  /** When the turn was last looked at. */
  seenAt: number;
  /** Time that the work clock has counted, and should not have. */
  totalMs: number;
  /** When the latest wait ended, or 0. */
  endedAt: number;
}

/**
 * A permission prompt leaves no record, and the host does not run the status line while one is open. But the
 * `since` of a busy host restarts after each wait: if it lies after our last look, the time between was a wait.
 */
export function nextWaits(
  waits: Waits | null,
  clock: WorkClock,
  status: HostStatus | null,
  now: number,
): Waits {
  const { seenAt, totalMs, endedAt } = waits ?? { seenAt: 0, totalMs: 0, endedAt: 0 };
  const since = status?.since ?? 0;
  const isWaiting = status?.state === 'waiting';
  const hasWaited = waits !== null && status?.state === 'busy' && since > seenAt && since <= now;
  const to = isWaiting ? now : since;
  const waitedMs =
    isWaiting || hasWaited ? miscountedMs(clock, Math.max(seenAt, isWaiting ? since : 0), to) : 0;
  return { seenAt: Math.max(seenAt, now), totalMs: totalMs + waitedMs, endedAt: waitedMs > 0 ? to : endedAt };
}
