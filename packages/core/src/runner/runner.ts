import { setImmediate as nextTurn } from 'node:timers/promises';
import { type ParsedInput, parseInput } from '../input/parse';
import { newDerivation } from '../state/derive';
import { openCheckpointStore } from '../transcript/checkpoint-store';
import { openScans } from '../transcript/scans';
import { newCacheEntry } from './cache';
import { endBackgroundJobs } from './exec';
import { type Frame, frameOf } from './frame';
import { newLoadEntry, outcomeOf } from './load';
import { openMemory } from './memory';
import { type FrameRequest, type FrameRun, openRun, type RunnerMemory, type RunnerOptions } from './run';
import type { Slot } from './slot';
import { Stopped } from './work';

/** One unfinished thing can uncover the next, as when a scan ends and a cache is then asked for. */
const MAX_REDRAWS = 5;

/** Draws frames, one at a time, and keeps segments' data and the transcript's state between them. */
export interface Runner {
  draw(request: FrameRequest): Promise<Frame>;
  /** Between frames: the data of one slot. The request's rows load only where that slot asks for their data. */
  load(request: FrameRequest & { parsed: ParsedInput }, slot: Slot): Promise<unknown>;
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

export function openRunner(options: RunnerOptions): Runner {
  const memory: RunnerMemory = {
    ...options,
    loads: openMemory(newLoadEntry),
    caches: openMemory(newCacheEntry),
    derivations: openMemory(newDerivation),
    checkpoints: openCheckpointStore(),
    scans: openScans(),
    underWay: new Set(),
  };

  return {
    async draw(request) {
      const settleBy = performance.now() + (request.settleMs ?? 0);
      const { input, problem } = request.parsed ?? parseInput(request.rawInput);
      const notices = [...(problem ? [{ cause: problem }] : []), ...(request.notices ?? [])];
      let run = openRun(memory, request, input, false);
      let frame = await frameOf(run, notices);

      let mayGoOn = request.settleMs !== undefined;
      for (let redraws = 0; mayGoOn && run.leftOver.size > 0 && redraws < MAX_REDRAWS; redraws++) {
        mayGoOn = await waitForLeftOver(run, settleBy - performance.now());
        const { rows, outcomes, leftOver } = run;
        run = openRun(memory, { ...request, rows }, input, true);
        for (const [slot, outcome] of outcomes) if (!leftOver.has(slot)) run.outcomes.set(slot, outcome);
        frame = await frameOf(run, notices);
      }
      return frame;
    },
    async load(request, slot) {
      const run = openRun(memory, request, request.parsed.input, false);
      return (await outcomeOf(run, slot).finally(run.close)).data;
    },
    isBusy: () => memory.underWay.size > 0,
    tidy() {
      memory.checkpoints.save();
      memory.loads.forgetUnused();
      memory.caches.forgetUnused();
      memory.derivations.forgetUnused();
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

/** One frame from a runner of its own, which leaves nothing running. */
export async function runFrame(request: FrameRequest & { state: string }): Promise<Frame> {
  const runner = openRunner({ state: request.state });
  try {
    return await runner.draw(request);
  } finally {
    await runner.stop();
  }
}
