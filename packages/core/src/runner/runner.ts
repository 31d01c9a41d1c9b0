import { setImmediate as nextTurn } from 'node:timers/promises';
import { openLayout } from '../layout/frame';
import { newDerivation } from '../state/derive';
import { openCheckpointStore } from '../transcript/checkpoint-store';
import { openScans } from '../transcript/scans';
import { endBackgroundJobs } from './exec';
import { type Frame, frameOf } from './frame';
import { newLoadEntry, outcomeOf } from './load';
import { openMemory } from './memory';
import { type Moment, momentOf } from './reads';
import { newRenewable } from './renewal';
import { type FrameRequest, type FrameRun, openRun, type RunnerMemory, type RunnerOptions } from './run';
import type { Slot } from './slot';
import { Stopped } from './work';

/** One unfinished thing can uncover the next, as when a scan ends and a cache is then asked for. */
const MAX_REDRAWS = 5;

/** Draws frames, one at a time, and keeps segments' data and the transcript's state between them. */
export interface Runner {
  draw(request: FrameRequest): Promise<Frame>;
  /** Between frames: the data of some slots. The request's rows load only where those ask for their data. */
  load(request: FrameRequest, slots: readonly Slot[], moment?: Moment): Promise<unknown[]>;
  /** Whether a load, or a cache renewal, is still running. */
  isBusy(): boolean;
  /** Saves the transcript's checkpoints, and forgets what is no longer asked for. Call it now and then. */
  tidy(): void;
  /** Ends all unfinished work, and its programs. What is remembered stays, and the runner can draw again. */
  stop(): Promise<void>;
}

/** Waits for all that a frame left unfinished, or for `limitMs`. Tells whether it all arrived. */
async function waitForLeftOver({ leftOver }: FrameRun, limitMs: number): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const limit = new Promise<false>((resolve) => {
    timer = setTimeout(resolve, Math.max(0, limitMs), false);
  });
  const arrived = await Promise.race([Promise.all([...leftOver.values()].flat()), limit]);
  clearTimeout(timer);
  return arrived !== false;
}

export function newSharedCaches(): RunnerMemory['sharedCaches'] {
  return openMemory(newRenewable);
}

export function openRunner(options: RunnerOptions): Runner {
  const memory: RunnerMemory = {
    ...options,
    loads: openMemory(newLoadEntry),
    caches: openMemory(newRenewable),
    sharedCaches: options.sharedCaches ?? newSharedCaches(),
    derivations: openMemory(newDerivation),
    segmentMemory: openMemory(() => new Map()),
    checkpoints: openCheckpointStore(),
    scans: openScans(options.adapter.transcript),
    underWay: new Set(),
  };
  const layOut = openLayout();

  return {
    async draw(request) {
      const settleBy = performance.now() + (request.settleMs ?? 0);
      const { parsed, now } = request;
      let run = openRun(memory, request, momentOf(parsed.input, now), false);
      let frame = await frameOf(run, layOut);

      let mayGoOn = request.settleMs !== undefined;
      for (let redraws = 0; mayGoOn && run.leftOver.size > 0 && redraws < MAX_REDRAWS; redraws++) {
        mayGoOn = await waitForLeftOver(run, settleBy - performance.now());
        const { rows, outcomes, leftOver } = run;
        run = openRun(memory, { ...request, rows }, momentOf(parsed.input, now), true);
        for (const [slot, outcome] of outcomes) if (!leftOver.has(slot)) run.outcomes.set(slot, outcome);
        frame = await frameOf(run, layOut);
      }
      return frame;
    },
    async load(request, slots, moment = momentOf(request.parsed.input, request.now)) {
      const run = openRun(memory, request, moment, false);
      const outcomes = await Promise.all(slots.map((slot) => outcomeOf(run, slot))).finally(run.close);
      return outcomes.map(({ data }) => data);
    },
    isBusy: () => memory.underWay.size > 0,
    tidy() {
      memory.checkpoints.save();
      for (const each of [
        memory.loads,
        memory.caches,
        memory.sharedCaches,
        memory.derivations,
        memory.segmentMemory,
      ])
        each.forgetUnused();
    },
    async stop() {
      for (const work of memory.underWay) work.end(new Stopped());
      memory.scans.stop();
      endBackgroundJobs();
      // What was waiting on them is told within this turn of the event loop.
      await nextTurn();
    },
  };
}
