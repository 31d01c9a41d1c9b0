import { RIGHT_COLUMN } from '@statusline-kit/config/kit';
import type { DataConfig, Entry } from '@statusline-kit/import';

/** One more row, with what no ccstatusline widget shows: what fills the context, and the time left. */
export function withExtras(config: DataConfig): DataConfig {
  const extras: Entry[] = [
    { use: 'context-bar', legend: 'beside' },
    { use: 'spacer', at: RIGHT_COLUMN },
    { use: 'eta', cells: 8, percent: false },
  ];
  return { ...config, lines: [...config.lines, extras] };
}
