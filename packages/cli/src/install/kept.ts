import { type Files, isFields } from '@statusline-kit/core';
import { under } from '@statusline-kit/core/state';

export const RECORD_FORMAT = 1;

export function recordFile(state: string): string {
  return under(state, 'install.json');
}

/** The earlier status line that `install --keep` asked to draw as a row of ours. On the refresh path. */
export function keptCommand(state: string, files: Files): string | null {
  const record = files.json(recordFile(state));
  return isFields(record) && record.format === RECORD_FORMAT && typeof record.kept === 'string'
    ? record.kept
    : null;
}
