import type { Context } from '../api/context';
import { segmentStore, sessionStore } from '../state/store';
import { openCache } from './cache';
import type { Run } from './run';
import type { Slot } from './slot';

export interface LoadEvents {
  /** A cache gave a value that is overdue. */
  onStale(): void;
  /** The transcript was not read to its end. */
  onPartial(): void;
}

/** The world as one slot's `load` sees it. */
export function contextFor(run: Run, slot: Slot, { onStale, onPartial }: LoadEvents): Context {
  const { job, files, supervisor } = run;
  const transcript = run.reader.transcriptFor({
    name: slot.name,
    supervise: (steps) => supervisor.run(slot, 'load', steps),
    onPartial,
    reloadAt: run.expireBy,
  });
  return {
    input: run.input,
    rawInput: job.rawInput,
    options: slot.options,
    now: job.now,
    ttlMs: slot.ttlMs,
    cwd: run.cwd,
    env: job.env,
    get signal() {
      return run.signal();
    },
    exec: run.exec,
    cache: openCache(run, slot, onStale),
    // The pass over the file is shared, so it is not the time of whichever slot asked first.
    transcript: {
      reduce: (reducer, file) => supervisor.excuse(() => transcript.reduce(reducer, file)),
      turn: () => supervisor.excuse(() => transcript.turn()),
      session: () => supervisor.excuse(() => transcript.session()),
      subagentFiles: () => transcript.subagentFiles(),
    },
    files,
    host: run.host,
    store: segmentStore(job.state, slot.name, files),
    sessionStore: sessionStore(run.sessionFolder, slot.name, files),
    reloadAt: run.expireBy,
  };
}
