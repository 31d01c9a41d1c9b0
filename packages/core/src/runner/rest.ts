import { Blocked } from './guard';
import { Overran } from './work';

const FIRST_PAUSE_MS = 2000;
/** Work that ran out of time may have kept a core busy for all of it. */
const FIRST_PAUSE_AFTER_OVERRUN_MS = 60_000;
const LONGEST_PAUSE_MS = 10 * 60_000;

/** Work that failed, and is not tried again before a pause that doubles each time. */
export interface Rest {
  error: unknown;
  since: number;
  pauseMs: number;
}

export function restAfter(error: unknown, earlier: Rest | null, now: number): Rest {
  const isOverrun = error instanceof Overran || error instanceof Blocked;
  const least = isOverrun ? FIRST_PAUSE_AFTER_OVERRUN_MS : FIRST_PAUSE_MS;
  return {
    error,
    since: now,
    pauseMs: Math.min(LONGEST_PAUSE_MS, Math.max(least, 2 * (earlier?.pauseMs ?? 0))),
  };
}

/** A clock that was set back must not make a rest longer. */
export function isResting(rest: Rest | null, now: number): boolean {
  return rest !== null && Math.abs(now - rest.since) < rest.pauseMs;
}
