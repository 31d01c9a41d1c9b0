import type { Context } from '../api/context';
import type { SegmentFactory } from '../api/segment';
import { segmentStore, sessionStore } from '../state/store';
import { openCache } from './cache';
import { lentTo } from './data';
import { withSystemCase } from './environment';
import type { FrameRun } from './run';
import type { Outcome, Slot } from './slot';
import type { Work } from './work';

export interface Loading {
  work: Work;
  /** The data rests on something that is overdue. */
  onStale(): void;
  /** The data rests on a cache's fallback, while its first value is computed. */
  onPending(): void;
  /** This frame's outcome for another segment. */
  outcomeOf(factory: SegmentFactory<unknown, never>): Promise<Outcome>;
}

/** The world as one slot's `load` sees it. */
export function contextFor(run: FrameRun, slot: Slot, loading: Loading): Context {
  const { work, onStale, onPending, outcomeOf } = loading;
  const { request, files, guard } = run;

  async function dataOf(factory: SegmentFactory<unknown, never>): Promise<unknown> {
    if (factory.definition === slot.definition) throw new Error('it asks for its own data');
    const other = await guard.unguarded(() => outcomeOf(factory));
    for (const unfinished of run.leftOver.get(other.slot) ?? []) run.leave(slot, unfinished);
    if (other.status === 'stale') onStale();
    if (other.isPending) onPending();
    return lentTo(slot, other.data);
  }

  return {
    input: lentTo(slot, run.input),
    rawInput: request.rawInput,
    options: slot.options,
    now: request.now,
    ttlMs: slot.ttlMs,
    cwd: run.cwd,
    env: slot.isBuiltIn ? request.env : withSystemCase({ ...request.env }),
    get signal() {
      return work.signal();
    },
    exec: request.exec ?? ((...call) => guard.unguarded(() => work.exec(...call))),
    cache: openCache(run, slot, loading),
    transcript: run.reader.transcriptFor({
      name: slot.id + slot.optionsStamp,
      supervise: (steps) => guard.run(slot, 'load', steps),
      lend: (state) => lentTo(slot, state),
      onPartial: (scan) => run.leave(slot, scan),
    }),
    files: { ...files },
    host: {
      ...run.host,
      settings: () => lentTo(slot, run.host.settings()),
      status: () => lentTo(slot, run.host.status()),
      account: () => lentTo(slot, run.host.account()),
    },
    store: segmentStore(run.state, slot, files),
    sessionStore: sessionStore(run.sessionFolder, slot, files),
    // A factory's data is what its `load` returned, which the checker cannot follow.
    dataOf: dataOf as Context['dataOf'],
  };
}
