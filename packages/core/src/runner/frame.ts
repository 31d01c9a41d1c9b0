import { paddingOf } from '../host/host';
import { drawFrame, type Setting } from '../layout/frame';
import type { Problem } from '../layout/problem';
import { recordError } from './errors';
import { outcomeOf } from './load';
import type { FrameRun } from './run';
import type { Outcome, Slot, Status } from './slot';
import { hidesFailure, isRuledOut } from './when';

export interface SegmentReport {
  name: string;
  status: Status;
  ms: number;
  text: string;
  data: unknown;
  isPending?: boolean;
  error?: unknown;
}

export interface Frame {
  lines: string[];
  segments: SegmentReport[];
}

/** All of a line's times are written in one way: as a segment's `hour12` says, or else as the host writes its own. */
function isHour12({ rows, host }: FrameRun): boolean {
  const chosen = rows.flat().find(({ options }) => typeof options.hour12 === 'boolean');
  return chosen ? chosen.options.hour12 === true : host.settings().timeFormat === '12-hour';
}

/** One frame: every slot's `load` side by side under the budget, then render, lay out and paint. */
export async function frameOf(run: FrameRun, notices: readonly Problem[]): Promise<Frame> {
  const { config, env, now } = run.request;
  const setting: Setting = {
    config,
    env,
    now,
    input: run.input,
    padding: paddingOf(run.host),
    hour12: isHour12(run),
    unguarded: run.guard.unguarded,
  };

  async function shown(slot: Slot): Promise<Outcome> {
    const hidden: Outcome = { slot, status: 'empty', data: null, ms: 0 };
    if (isRuledOut(run, slot, setting)) return hidden;
    const outcome = await outcomeOf(run, slot);
    return outcome.status === 'error' && hidesFailure(run, slot, setting) ? hidden : outcome;
  }

  const rows = await Promise.all(run.rows.map((row) => Promise.all(row.map(shown)))).finally(run.close);
  const { lines, segments } = drawFrame({
    ...setting,
    rows,
    notices,
    supervise(slot, render) {
      try {
        return run.guard.run(slot, 'render', render);
      } catch (error) {
        recordError(run.state, slot.name, error);
        throw error;
      }
    },
  });
  return { lines, segments: segments.map(({ slot, ...report }) => ({ name: slot.name, ...report })) };
}
