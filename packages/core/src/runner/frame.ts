import type { HostWindow } from '../host';
import type { Layout, Setting } from '../layout/frame';
import { depthOf } from '../look/depth';
import { LINE_WORDS } from '../text/words';
import { recordError } from './errors';
import { outcomeOf } from './load';
import { type Moment, newReads } from './reads';
import type { FrameRun } from './run';
import { type Outcome, type Slot, type Status, wordsOf } from './slot';
import { sourcesOf } from './sources';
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
  /** The world as the frame found it. */
  moment: Moment;
}

/** All of a line's times are written in one way: as a segment's `hour12` says, or else as the host writes its own. */
function isHour12({ rows }: FrameRun, window: HostWindow): boolean {
  const chosen = rows.flat().find(({ options }) => typeof options.hour12 === 'boolean');
  return chosen ? chosen.options.hour12 === true : window.isHour12();
}

/** One frame: every slot's `load` side by side under the budget, then render, lay out and paint. */
export async function frameOf(run: FrameRun, layOut: Layout): Promise<Frame> {
  const { request, moment, guard } = run;
  const { config, build, env, parsed } = request;
  const { window } = sourcesOf(run, newReads(moment, 0));
  const columns = Math.floor(Number(env.COLUMNS)) || (request.columns ?? 0);
  const setting: Setting = {
    config,
    moment,
    depth: depthOf(config.colors, env, window.keepsTruecolor()),
    cells: columns > 0 ? window.cellsOf(columns) : null,
    maxRows: run.adapter.maxRows,
    hour12: isHour12(run, window),
    words: () => wordsOf('line', LINE_WORDS, config, build),
    unguarded: guard.unguarded,
  };

  async function shown(slot: Slot): Promise<Outcome> {
    const hidden: Outcome = { slot, status: 'empty', data: null, ms: 0 };
    if (isRuledOut(run, slot, setting)) return hidden;
    const outcome = await outcomeOf(run, slot);
    return outcome.status === 'error' && hidesFailure(run, slot, setting) ? hidden : outcome;
  }

  const rows = await Promise.all(run.rows.map((row) => Promise.all(row.map(shown)))).finally(run.close);
  const { lines, segments } = layOut({
    ...setting,
    rows,
    notices: [...(parsed.problem ? [{ cause: parsed.problem }] : []), ...(request.notices ?? [])],
    supervise(slot, render) {
      try {
        return guard.run(slot, 'render', render);
      } catch (error) {
        recordError(run.state, slot.name, error);
        throw error;
      }
    },
  });
  return { lines, segments: segments.map(({ slot, ...report }) => ({ name: slot.name, ...report })), moment };
}
