import type { Context } from '../api/context';
import type { SegmentFactory } from '../api/segment';
import { segmentStore, sessionStore } from '../state/store';
import { openCache } from './cache';
import { lentTo } from './data';
import type { FrameRun } from './run';
import type { Outcome, Slot } from './slot';
import type { Work } from './work';

export interface Loading {
  work: Work;
  /** The data rests on something that is overdue. */
  onStale(): void;
  /** This frame's outcome for another segment. */
  outcomeOf(factory: SegmentFactory<unknown, never>): Promise<Outcome>;
}

/** The world as one slot's `load` sees it. */
export function contextFor(run: FrameRun, slot: Slot, { work, onStale, outcomeOf }: Loading): Context {
  const { request, files, guard } = run;

  async function dataOf(factory: SegmentFactory<unknown, never>): Promise<unknown> {
    if (factory.definition === slot.definition) throw new Error('it asks for its own data');
    const other = await guard.excuse(() => outcomeOf(factory));
    for (const unfinished of run.leftOver.get(other.slot) ?? []) run.leave(slot, unfinished);
    if (other.status === 'stale') onStale();
    return lentTo(slot, other.data);
  }

  return {
    input: run.input,
    rawInput: request.rawInput,
    options: slot.options,
    now: request.now,
    ttlMs: slot.ttlMs,
    cwd: run.cwd,
    env: request.env,
    get signal() {
      return work.signal();
    },
    exec: request.exec ?? ((...call) => guard.excuse(() => work.exec(...call))),
    cache: openCache(run, slot, work, onStale),
    transcript: run.reader.transcriptFor({
      name: slot.id + slot.optionsStamp,
      supervise: (steps) => guard.run(slot, 'load', steps),
      lend: (state) => lentTo(slot, state),
      onPartial: (scan) => run.leave(slot, scan),
    }),
    files,
    host: { ...run.host, settings: () => lentTo(slot, run.host.settings()) },
    store: segmentStore(run.state, slot.name, files),
    sessionStore: sessionStore(run.sessionFolder, slot.name, files),
    // A factory's data is what its `load` returned, which the checker cannot follow.
    dataOf: dataOf as Context['dataOf'],
    reloadAt() {},
  };
}
