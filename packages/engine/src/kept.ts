import { join } from 'node:path';
import { command } from '@statusline-kit/config/kit';
import { type Config, type Files, isFields } from '@statusline-kit/core';

export const RECORD_FORMAT = 1;

export function recordFile(state: string): string {
  return join(state, 'install.json');
}

/** The earlier status line that `install --keep` asked to draw as a row of ours. */
export function keptCommand(state: string, files: Files): string | null {
  const record = files.json(recordFile(state));
  return isFields(record) && record.format === RECORD_FORMAT && typeof record.kept === 'string'
    ? record.kept
    : null;
}

export function withKeptRow(config: Config, state: string, files: Files): Config {
  const kept = keptCommand(state, files);
  return kept === null
    ? config
    : { ...config, lines: [...(config.lines ?? []), [command({ command: kept })]] };
}
