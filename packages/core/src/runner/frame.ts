import { paddingOf } from '../host/host';
import { parseInput } from '../input/parse';
import { type DrawnFrame, drawFrame } from '../layout/frame';
import { recordError } from './errors';
import { saveLastData } from './last-data';
import { loadAll, loadFrame } from './load';
import { HARD_LIMIT_MS } from './locks';
import { type Job, openRun, type Run } from './run';
import type { Outcome, Status } from './slot';

export interface FrameJob extends Job {
  /** Short messages to show under the rows. */
  notices?: readonly string[];
  /** Finishes left-over work in this process before drawing, waiting this many milliseconds at most. */
  settle?: boolean | number;
  /** Also works out `Frame.goodForMs`. */
  forecast?: boolean;
}

export interface SegmentReport {
  name: string;
  status: Status;
  ms: number;
  text: string;
  data: unknown;
  error?: unknown;
}

/** A `load` that a frame could not wait for. */
export interface LeftOver {
  /** Names the work, for its lock. */
  work: string;
  slotKey: string;
  /** It blocks, so it needs a process to itself. */
  isolate: boolean;
}

export interface Frame {
  lines: string[];
  segments: SegmentReport[];
  leftOver: LeftOver[];
  /** How long the same lines stay right, unless the input or a file that was read changes. */
  goodForMs: number;
  /** How long until a cached value is due to be recomputed. */
  renewInMs: number;
}

function draw(run: Run, rows: Outcome[][], notices: readonly string[]): DrawnFrame {
  const { config, env, now } = run.job;
  return drawFrame({
    rows,
    config,
    input: run.input,
    now,
    env,
    padding: paddingOf(run.host),
    notices,
    supervise: (slot, task) => run.supervisor.run(slot, 'render', task),
  });
}

/** One refresh: load under the budget, then draw. */
export async function runFrame(job: FrameJob): Promise<Frame> {
  const { input, problem } = job.parsed ?? parseInput(job.rawInput);
  const run = openRun(job, input, 'frame');
  let frame: Frame;
  try {
    const drawing = draw(run, await loadFrame(run), [...(problem ? [problem] : []), ...(job.notices ?? [])]);
    for (const { slot, status, error } of drawing.segments) {
      if (status === 'error') recordError(job.state, slot.name, error);
    }
    frame = {
      lines: drawing.lines,
      segments: drawing.segments.map(({ slot, ...report }) => ({ name: slot.name, ...report })),
      leftOver: [...run.leftOver].map(([work, slot]) => ({
        work,
        slotKey: slot.key,
        isolate: run.supervisor.quarantined(slot) !== null,
      })),
      goodForMs: 0,
      renewInMs: run.renewsAt - job.now,
    };
  } finally {
    run.supervisor.close();
  }

  const slotKeys = frame.leftOver.filter(({ isolate }) => !isolate).map(({ slotKey }) => slotKey);
  if (!job.settle || slotKeys.length === 0) return frame;
  await finishLoads(job, slotKeys, {
    mode: 'settle',
    limitMs: job.settle === true ? HARD_LIMIT_MS : job.settle,
  });
  return runFrame({ ...job, settle: false });
}

export interface FinishOptions {
  mode: 'background' | 'settle';
  limitMs: number;
  /** Called as soon as one slot's results are saved. */
  onFinished?(slotKey: string): void;
}

/** Runs loads that a frame left over, with no allowance and with caches recomputed, and saves what they give. */
export async function finishLoads(
  job: Job,
  slotKeys: readonly string[],
  options: FinishOptions,
): Promise<void> {
  const run = openRun(job, (job.parsed ?? parseInput(job.rawInput)).input, options.mode);
  const all = run.rows.flat();
  const waiting = new Set(
    [...new Set(slotKeys)].flatMap((key) => all.find((slot) => slot.key === key) ?? []),
  );
  try {
    await loadAll(run, [...waiting], options.limitMs, (outcome) => {
      const { slot } = outcome;
      waiting.delete(slot);
      if (outcome.status === 'error') recordError(job.state, slot.name, outcome.error);
      saveLastData(run, outcome);
      if (run.supervisor.quarantined(slot)) {
        draw(run, [[outcome]], []);
        run.supervisor.reconsider(slot);
      }
      options.onFinished?.(slot.key);
    });
    for (const { name } of waiting) {
      recordError(
        job.state,
        name,
        `its load was given up after ${options.limitMs / 1000} s in the background`,
      );
    }
  } finally {
    run.supervisor.close();
  }
}
