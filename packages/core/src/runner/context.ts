import type { Context, Store } from '../api/context';
import type { SegmentFactory } from '../api/segment';
import { segmentStore, sessionStore } from '../state/store';
import { openCache, sharedId } from './cache';
import { lentTo } from './data';
import { withSystemCase } from './environment';
import { type Reads, readClock, readUncheckable } from './reads';
import type { FrameRun } from './run';
import type { Outcome, Slot } from './slot';
import { sourcesOf } from './sources';
import { transcriptFor } from './transcript';
import type { Work } from './work';

/** One run of a slot's `load`, with what its context has noted so far. */
export interface Loading {
  work: Work;
  reads: Reads;
  /** The other segments whose data it has read. */
  others: Map<Slot['definition'], Outcome>;
  /** The data rests on something that is overdue. */
  isStale: boolean;
  /** The data rests on a cache's fallback, while its first value is computed. */
  isPending: boolean;
  /** This frame's outcome for another segment. */
  outcomeOf(definition: Slot['definition']): Promise<Outcome>;
}

function readOnly(store: Store): Store {
  return { ...store, set: () => false, append: () => false, delete() {} };
}

/** The world as one slot's `load` sees it. */
export function contextFor(run: FrameRun, slot: Slot, loading: Loading): Context {
  const { work, reads } = loading;
  const { request, guard } = run;
  const sources = sourcesOf(run, reads, slot);
  const { host } = sources.window;
  const store = segmentStore(run.state, slot, sources.stored);

  async function dataOf({ definition }: SegmentFactory): Promise<unknown> {
    if (definition === slot.definition) throw new Error('it asks for its own data');
    const standIn = request.dataOf?.get(definition.name);
    if (standIn !== undefined) {
      readUncheckable(reads);
      return lentTo(slot, standIn);
    }
    const other = await guard.unguarded(() => loading.outcomeOf(definition));
    for (const unfinished of run.leftOver.get(other.slot) ?? []) run.leave(slot, unfinished);
    loading.others.set(definition, other);
    loading.isStale ||= other.status === 'stale';
    loading.isPending ||= other.isPending === true;
    return lentTo(slot, other.data);
  }

  return {
    input: sources.input,
    get rawInput() {
      readUncheckable(reads);
      return request.rawInput;
    },
    options: slot.options,
    get now() {
      return readClock(reads);
    },
    ttlMs: slot.ttlMs,
    cwd: run.cwd,
    env: slot.isBuiltIn ? request.env : withSystemCase({ ...request.env }),
    get signal() {
      return work.signal();
    },
    exec(...call) {
      readUncheckable(reads);
      return request.exec ? request.exec(...call) : guard.unguarded(() => work.exec(...call));
    },
    cache: openCache(run, slot, loading),
    transcript: transcriptFor(run, slot, sources),
    files: sources.files,
    host: {
      ...host,
      settings: () => lentTo(slot, host.settings()),
      status: () => lentTo(slot, host.status()),
      isOpen() {
        readUncheckable(reads);
        return host.isOpen();
      },
      otherWindows() {
        readUncheckable(reads);
        return run.otherWindows(request.env, { pid: host.pid, sessionId: sources.input.session_id });
      },
    },
    memory: run.segmentMemory.recall(sharedId(run, slot), slot.ttlMs),
    // What has seen only the end of a transcript has nothing worth keeping for good.
    store: slot.skipsEarlierTurns ? readOnly(store) : store,
    sessionStore: sessionStore(run.sessionFolder, slot, sources.stored),
    // A factory's data is what its `load` returned, which the checker cannot follow.
    dataOf: dataOf as Context['dataOf'],
  };
}
