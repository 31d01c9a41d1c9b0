import type { Config, Segment } from '@statusline-kit/core';
import { agents, todos, tools } from '@statusline-kit/segment-activity';
import {
  agent,
  clock,
  directory,
  model,
  outputStyle,
  pullRequest,
  sessionName,
  spacer,
  vim,
} from '@statusline-kit/segment-basic';
import { context, contextBar } from '@statusline-kit/segment-context-bar';
import { cache, cost, limits, today, tokens } from '@statusline-kit/segment-cost';
import { eta } from '@statusline-kit/segment-eta';
import { git } from '@statusline-kit/segment-git';

/** A config whose rows can be added to, picked from or reordered. */
export interface Preset extends Config {
  lines: readonly (readonly Segment[])[];
}

/** The time left starts this far along its row, and so stays where it is while all before it changes. */
export const RIGHT_COLUMN = 66;

const timeLeft = eta({ cells: 8, percent: false, priority: 75 });
const sessionCost = cost({ display: { minWidth: '$10.00'.length } });
const planLimits = limits({ reset: 'clock', display: { minWidth: '5h 10%'.length } });
const bar = contextBar({ legend: 'beside' });

/**
 * Ready-made configs. `standard` is what is shown when there is no config. Each has the same number of rows
 * from a session's first frame to its last.
 *
 * @example
 * export default defineConfig({ ...presets.standard, theme: 'nord', lines: [...presets.standard.lines, [todos()]] });
 */
export const presets: Readonly<Record<'minimal' | 'standard' | 'full', Preset>> = {
  minimal: { lines: [[model(), git(), context(), eta({ cells: 5, percent: false })]] },
  standard: {
    lines: [
      [
        model(),
        directory(),
        git(),
        sessionCost,
        planLimits,
        spacer({ at: RIGHT_COLUMN }),
        timeLeft,
        cache({ hitRatio: false, when: { field: 'warm', equals: false } }),
      ],
      [bar],
    ],
  },
  full: {
    lines: [
      [
        model(),
        agent(),
        outputStyle(),
        directory(),
        git({ lines: true }),
        pullRequest(),
        vim(),
        spacer({ at: RIGHT_COLUMN }),
        timeLeft,
      ],
      [bar],
      [sessionCost, today(), tokens(), cache(), spacer({ at: RIGHT_COLUMN }), planLimits],
      [clock({ priority: 90 }), sessionName(), todos(), agents(), tools()],
    ],
  },
};

/** For those who choose one. */
export const PRESET_SUMMARIES: Readonly<Record<keyof typeof presets, string>> = {
  minimal: 'one row: model, branch, context and time left',
  standard: 'two rows: also folder, cost, limits and what fills the context',
  full: 'four rows: also tokens, cache, todos, agents and tools',
};
