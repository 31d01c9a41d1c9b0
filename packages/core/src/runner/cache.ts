import type { Cache } from '../api/context';
import { fingerprint } from '../state/fingerprint';
import { asJson } from './data';
import { describeFailure, type Failure, recordError, reviveFailure } from './errors';
import type { Run } from './run';
import type { Slot } from './slot';

/** Data is dropped this long after it expires. */
export const MAX_STALE_MS = 10 * 60_000;
/** A recomputing is overdue when it has had twice its usual time, and this much to start and to be noticed. */
const GRACE_MS = 3000;

interface Entry<T> {
  /** When `compute` last ended, well or badly. */
  triedAt: number;
  failure: Failure | null;
  last: { value: T; at: number; tookMs: number } | null;
}

/** `context.cache` for one slot. */
export function openCache(run: Run, slot: Slot, onStale: () => void): Cache {
  const { cacheShelf: shelf, job } = run;

  async function recompute<T>(
    id: string,
    entry: Entry<T> | undefined,
    compute: () => T | Promise<T>,
  ): Promise<T> {
    const startedAt = run.clock();
    try {
      const value = asJson(await compute());
      const at = run.clock();
      shelf.set(id, {
        triedAt: at,
        failure: null,
        last: { value, at, tookMs: at - startedAt },
      } satisfies Entry<T>);
      return value;
    } catch (error) {
      // A frame's failure may be no more than its budget running out, and the background will try again.
      if (run.isFrame) throw error;
      recordError(job.state, slot.name, error);
      const last = entry?.last ?? null;
      shelf.set(id, { triedAt: run.clock(), failure: describeFailure(error), last } satisfies Entry<T>);
      throw error;
    }
  }

  return async <T, F>(
    key: string,
    options: { ttlMs: number; fallback?: F },
    compute: () => T | Promise<T>,
  ): Promise<T | F | undefined> => {
    const id = fingerprint(`${slot.key}\0${run.cwd}\0${key}`);
    const entry = shelf.get<Entry<T>>(id);
    // A clock that was set back must not keep a value fresh.
    const ageOf = (at: number): number => Math.abs(job.now - at);
    const last = entry?.last && ageOf(entry.last.at) <= options.ttlMs + MAX_STALE_MS ? entry.last : null;
    const isExpired = !entry || ageOf(entry.triedAt) >= options.ttlMs;

    if (isExpired && (!run.isFrame || !(last || 'fallback' in options))) {
      run.renewsAt = Math.min(run.renewsAt, job.now + options.ttlMs);
      return recompute(id, entry, compute);
    }
    if (isExpired) {
      run.leftOver.set(id, slot);
      // Watched, so that the new value shows as soon as it lands.
      run.files.stat(shelf.path(id));
    } else {
      run.renewsAt = Math.min(run.renewsAt, entry.triedAt + options.ttlMs);
    }

    if (!last) {
      if (entry?.failure) throw reviveFailure(entry.failure);
      return options.fallback;
    }
    const overdueMs = options.ttlMs + 2 * last.tookMs + GRACE_MS;
    if (entry?.failure || ageOf(last.at) > overdueMs) onStale();
    else run.expireBy(last.at + overdueMs);
    return last.value;
  };
}
