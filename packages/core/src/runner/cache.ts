import { setTimeout as sleep } from 'node:timers/promises';
import type { Cache } from '../api/context';
import type { Loading } from './context';
import { asJson, lentTo } from './data';
import { holdsUntil, readUncheckable } from './reads';
import { ageOf, expiredMsOf, mayRenew, renew } from './renewal';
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

/** A segment that makes up new keys, as git does at each `add`, must not pile up programs that hang. */
function isBackedUp({ underWay }: FrameRun, { id }: Slot): boolean {
  const stuck = [...underWay].filter(
    ({ slotId, startedMs }) => slotId === id && performance.now() - startedMs > GRACE_MS,
  );
  return stuck.length >= MAX_STUCK;
}

/** What the slots of one segment have in common. Like a slot's own id, it changes with the segment's code. */
export function sharedId({ request: { build } }: FrameRun, { name, definition }: Slot): string {
  return `${name}\0${build?.isBuiltIn(definition) ? '' : build?.id}`;
}

/** `context.cache` for one run of a slot's `load`. */
export function openCache(run: FrameRun, slot: Slot, loading: Loading): Cache {
  const { work, reads } = loading;

  async function computed(compute: () => unknown, isAwaited: boolean): Promise<unknown> {
    if (!isAwaited) await sleep(AFTER_FRAME_MS, null, { signal: work.signal() });
    return asJson(await run.guard.run(slot, 'load', compute));
  }

  async function recall(
    key: string,
    options: { ttlMs: number; shared?: boolean; fallback?: unknown },
    compute: () => unknown,
  ): Promise<unknown> {
    const { ttlMs, shared } = options;
    const entry = (shared ? run.sharedCaches : run.caches).recall(
      `${shared ? sharedId(run, slot) : slot.id}\0${run.cwd}\0${key}`,
      ttlMs,
    );
    const expiredMs = expiredMsOf(entry, ttlMs, run);
    const old = entry.last;
    const overdueMs = 2 * (old?.tookMs ?? 0) + GRACE_MS;
    const mustWait = !old && !('fallback' in options);
    const isDue = !old || (expiredMs >= 0 && !run.isRedraw);
    const starts = isDue && mayRenew(entry, run) && (mustWait || !isBackedUp(run, slot));
    // After a pause in refreshes, a short wait for a quick renewal is better than an old value.
    const mayWait = starts && !!old && !entry.failure && expiredMs > overdueMs && old.tookMs < run.budgetMs;

    if (starts)
      void renew(entry, { run, slot }, () => work.hold(() => computed(compute, mustWait || mayWait)));
    if (mustWait) await entry.running?.done;
    if (mayWait)
      await Promise.race([entry.running?.done, sleep(run.budgetMs * PATIENCE, null, { ref: false })]);

    const { last, running, failure } = entry;
    if (running) run.leave(slot, running.done);
    if (last && !running && !failure) holdsUntil(reads, last.at + ttlMs);
    else readUncheckable(reads);
    if (last) {
      const isOverdue = running && (mayWait || expiredMs > PAUSE_MS || ageOf(running.since, run) > overdueMs);
      if (failure || isOverdue) loading.isStale = true;
      return lentTo(slot, last.value);
    }
    if (failure) throw failure.error;
    if (mustWait) throw new Stopped();
    loading.isPending = true;
    return options.fallback;
  }

  // What is kept under a key came from that key's `compute`, which the checker cannot follow.
  return recall as Cache;
}
