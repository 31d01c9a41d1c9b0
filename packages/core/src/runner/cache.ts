import { setTimeout as sleep } from 'node:timers/promises';
import type { Cache } from '../api/context';
import type { Loading } from './context';
import { asJson, lentTo } from './data';
import { recordError } from './errors';
import { MAX_STALE_MS } from './memory';
import { isResting, type Rest, restAfter } from './rest';
import type { FrameRun } from './run';
import type { Slot } from './slot';
import { Stopped } from './work';

/** A renewal is overdue when it has had twice its usual time, and this much to be noticed and drawn. */
const GRACE_MS = 3000;
/** How far past its time a value may be, after a pause in refreshes, and pass unmarked while it is renewed. */
const PAUSE_MS = 30_000;
/** Starting a program stalls every thread for a moment, so a renewal that no frame waits for lets it out first. */
const AFTER_FRAME_MS = 5;
/** The share of the budget that a frame spends waiting for the renewal of a value that has lapsed. */
const PATIENCE = 0.75;
const MAX_STUCK = 2;

export interface CacheEntry {
  /** `options` are those that the slot had when it was computed. */
  last: { value: unknown; at: number; tookMs: number; options: string } | null;
  renewal: { done: Promise<void>; since: number } | null;
  rest: Rest | null;
}

export function newCacheEntry(): CacheEntry {
  return { last: null, renewal: null, rest: null };
}

/** A segment that makes up new keys, as git does at each `add`, must not pile up programs that hang. */
function isBackedUp({ underWay }: FrameRun, { id }: Slot): boolean {
  const stuck = [...underWay].filter(
    ({ slotId, startedMs }) => slotId === id && performance.now() - startedMs > GRACE_MS,
  );
  return stuck.length >= MAX_STUCK;
}

/** What the slots of one segment have in common. Like a slot's own id, it changes with the segment's code. */
function sharedId({ request: { build } }: FrameRun, { name, definition }: Slot): string {
  return `${name}\0${build?.isBuiltIn(definition) ? '' : build?.id}`;
}

/** `context.cache` for one run of a slot's `load`. */
export function openCache(run: FrameRun, slot: Slot, { work, onStale, onPending }: Loading): Cache {
  function renew(entry: CacheEntry, compute: () => unknown, stamp: string, delayMs: number): void {
    const done = work
      .hold(async () => {
        if (delayMs > 0) await sleep(delayMs, null, { signal: work.signal() });
        const startedAt = run.clock();
        const value = asJson(await run.guard.run(slot, 'load', compute));
        return { value, at: run.clock(), tookMs: run.clock() - startedAt, options: stamp };
      })
      .then(
        (last) => void Object.assign(entry, { last, renewal: null, rest: null }),
        (error) => {
          entry.renewal = null;
          if (error instanceof Stopped) return;
          entry.rest = restAfter(error, entry.rest, run.clock());
          recordError(run.state, slot.name, error);
        },
      );
    entry.renewal = { done, since: run.clock() };
  }

  async function recall(
    key: string,
    options: { ttlMs: number; shared?: boolean; fallback?: unknown },
    compute: () => unknown,
  ): Promise<unknown> {
    const { ttlMs, shared } = options;
    const [owner, stamp] = shared ? [sharedId(run, slot), ''] : [slot.id, slot.optionsStamp];
    const entry = run.caches.recall(`${owner}\0${run.cwd}\0${key}`, ttlMs);
    // A clock that was set back must not keep a value fresh.
    const ageOf = (at: number): number => Math.abs(run.request.now - at);
    if (entry.last && ageOf(entry.last.at) > ttlMs + MAX_STALE_MS) entry.last = null;

    const old = entry.last;
    const expiredMs = old ? ageOf(old.at) - ttlMs : Infinity;
    const overdueMs = 2 * (old?.tookMs ?? 0) + GRACE_MS;
    const isDue = (expiredMs >= 0 && !run.isRedraw) || old?.options !== stamp;
    const mustWait = !old && !('fallback' in options);
    const isFree = !entry.renewal && !isResting(entry.rest, run.request.now);
    const starts = isDue && isFree && (mustWait || !isBackedUp(run, slot));
    // After a pause in refreshes, a short wait for a quick renewal is better than an old value.
    const mayWait = starts && old && !entry.rest && expiredMs > overdueMs && old.tookMs < run.budgetMs;

    if (starts) renew(entry, compute, stamp, mustWait || mayWait ? 0 : AFTER_FRAME_MS);
    if (mustWait) await entry.renewal?.done;
    if (mayWait)
      await Promise.race([entry.renewal?.done, sleep(run.budgetMs * PATIENCE, null, { ref: false })]);

    const { last, renewal, rest } = entry;
    if (renewal) run.leave(slot, renewal.done);
    if (!last) {
      if (rest) throw rest.error;
      if (mustWait) throw new Stopped();
      onPending();
      return options.fallback;
    }
    const isOverdue = renewal && (mayWait || expiredMs > PAUSE_MS || ageOf(renewal.since) > overdueMs);
    if (rest || isOverdue) onStale();
    return lentTo(slot, last.value);
  }

  // What is kept under a key came from that key's `compute`, which the checker cannot follow.
  return recall as Cache;
}
