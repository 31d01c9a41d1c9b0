/** A value that is worked out again and again, while its last one is shown. A `load` and a `cache` are both this. */
import { recordError } from './errors';
import { Blocked } from './guard';
import { MAX_STALE_MS } from './memory';
import type { FrameRun } from './run';
import type { Slot } from './slot';
import { Overran, Stopped } from './work';

const FIRST_PAUSE_MS = 2000;
/** Work that ran out of time may have kept a core busy for all of it. */
const FIRST_PAUSE_AFTER_OVERRUN_MS = 60_000;
const LONGEST_PAUSE_MS = 10 * 60_000;

export interface Renewable<T> {
  last: { value: T; at: number; tookMs: number } | null;
  /** No other run starts meanwhile. `done` never rejects. */
  running: { done: Promise<void>; since: number } | null;
  /** Set while the latest run is one that failed. The next waits out a pause, which doubles each time. */
  failure: { error: unknown; at: number; pauseMs: number } | null;
}

export function newRenewable<T>(): Renewable<T> {
  return { last: null, running: null, failure: null };
}

/** A clock that was set back must not keep a value fresh, or make a pause longer. */
export function ageOf(at: number, run: FrameRun): number {
  return Math.abs(run.request.now - at);
}

/** How long ago the last value expired: below zero while it is fresh. One that is too old to show is dropped. */
export function expiredMsOf(renewable: Renewable<unknown>, ttlMs: number, run: FrameRun): number {
  const expiredMs = renewable.last ? ageOf(renewable.last.at, run) - ttlMs : Infinity;
  if (expiredMs > MAX_STALE_MS) renewable.last = null;
  return expiredMs;
}

export function mayRenew({ running, failure }: Renewable<unknown>, run: FrameRun): boolean {
  return !running && !(failure && ageOf(failure.at, run) < failure.pauseMs);
}

function pauseAfter(error: unknown, earlier: Renewable<unknown>['failure']): number {
  const least =
    error instanceof Overran || error instanceof Blocked ? FIRST_PAUSE_AFTER_OVERRUN_MS : FIRST_PAUSE_MS;
  return Math.min(LONGEST_PAUSE_MS, Math.max(least, 2 * (earlier?.pauseMs ?? 0)));
}

/** Starts a run. A failure that takes no more than `cheapMs` is tried again with no pause. */
export function renew<T>(
  renewable: Renewable<T>,
  { run, slot, cheapMs = -1 }: { run: FrameRun; slot: Slot; cheapMs?: number },
  task: () => Promise<T>,
): Promise<void> {
  const since = run.clock();
  const done = task().then(
    (value) => {
      const at = run.clock();
      Object.assign(renewable, { last: { value, at, tookMs: at - since }, running: null, failure: null });
    },
    (error) => {
      renewable.running = null;
      if (error instanceof Stopped) return;
      const at = run.clock();
      renewable.failure = {
        error,
        at,
        pauseMs: at - since > cheapMs ? pauseAfter(error, renewable.failure) : 0,
      };
      recordError(run.state, slot.name, error);
    },
  );
  renewable.running = { done, since };
  return done;
}
