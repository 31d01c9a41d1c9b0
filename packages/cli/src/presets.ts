import type { Config, Line } from '@statusline-kit/core';
import { agents, todos, tools } from '@statusline-kit/segment-activity';
import { eta } from '@statusline-kit/segment-eta';

/** A config whose rows can be added to, picked from or reordered. */
export interface Preset extends Config {
  lines: readonly (readonly Line[])[];
}

export const presets: Readonly<Record<'minimal' | 'standard' | 'full', Preset>> = {
  minimal: { lines: [[eta()]] },
  standard: { lines: [[eta()]] },
  full: { lines: [[eta()], [todos(), tools(), agents()]] },
};
