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
import { contextBar } from '@statusline-kit/segment-context-bar';
import { cache, cost, limits, today, tokens } from '@statusline-kit/segment-cost';
import { eta } from '@statusline-kit/segment-eta';
import { git } from '@statusline-kit/segment-git';

/** A config whose rows can be added to, picked from or reordered. */
export interface Preset extends Config {
  lines: readonly (readonly Segment[])[];
}

/**
 * Ready-made configs. `standard` is what is shown when there is no config.
 *
 * @example
 * export default defineConfig({ ...presets.standard, theme: 'nord', lines: [...presets.standard.lines, [todos()]] });
 */
export const presets: Readonly<Record<'minimal' | 'standard' | 'full', Preset>> = {
  minimal: { lines: [[model(), git(), contextBar({ form: 'inline', priority: 60 }), eta()]] },
  standard: { lines: [[model(), git(), cost(), limits()], [eta()], [contextBar()]] },
  full: {
    lines: [
      [
        model(),
        vim(),
        agent(),
        outputStyle(),
        directory(),
        git({ lines: true }),
        pullRequest(),
        spacer(),
        sessionName(),
        clock(),
      ],
      [cost(), today(), tokens(), cache(), spacer(), limits()],
      [eta(), agents()],
      [todos(), tools()],
      [contextBar()],
    ],
  },
};
