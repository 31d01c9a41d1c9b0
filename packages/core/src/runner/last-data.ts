import { fingerprint } from '../state/fingerprint';
import { MAX_STALE_MS } from './cache';
import { describeFailure, type Failure, reviveFailure } from './errors';
import type { Run } from './run';
import type { Outcome, Slot } from './slot';

interface LastData {
  at: number;
  data: unknown;
  failure: Failure | null;
}

/** Names a slot's load in this session and working folder: its last data, and the lock on finishing it. */
export function loadId(run: Run, slot: Slot): string {
  return `load-${fingerprint(`${slot.key}\0${run.sessionFolder}\0${run.cwd}`)}`;
}

export function saveLastData(run: Run, { slot, status, data, error }: Outcome): void {
  const failure = status === 'error' ? describeFailure(error) : null;
  run.sessionShelf.set(loadId(run, slot), { at: run.clock(), data, failure } satisfies LastData);
}

/** What a slot shows when its `load` has not answered, and how old that is. */
export function recallLastData(run: Run, slot: Slot, ms: number): { outcome: Outcome; ageMs: number } {
  const id = loadId(run, slot);
  run.files.stat(run.sessionShelf.path(id));
  const last = run.sessionShelf.get<LastData>(id);
  const ageMs = last ? Math.abs(run.job.now - last.at) : Infinity;
  const outcome: Outcome = { slot, status: 'late', data: null, ms };
  if (!last || ageMs > slot.ttlMs + MAX_STALE_MS) return { outcome, ageMs };
  if (last.failure)
    return { outcome: { ...outcome, status: 'error', error: reviveFailure(last.failure) }, ageMs };
  if (ageMs > slot.ttlMs) {
    return {
      outcome: last.data === null ? outcome : { ...outcome, status: 'stale', data: last.data },
      ageMs,
    };
  }
  run.expireBy(last.at + slot.ttlMs);
  return { outcome: { ...outcome, status: last.data === null ? 'empty' : 'ok', data: last.data }, ageMs };
}
