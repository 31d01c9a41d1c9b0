import { join } from 'node:path';
import { command } from '@statusline-kit/config/kit';
import { type Config, type Files, isFields } from '@statusline-kit/core';
import type { Env } from '@statusline-kit/core/internal';
import { type KnownHost, nameInHome, stateDir } from '@statusline-kit/hosts';

export const RECORD_FORMAT = 1;

export function recordFile(host: KnownHost, env: Env): string {
  return join(stateDir(env), `${nameInHome(host, 'install', env)}.json`);
}

/** The earlier status line that `install --keep` asked to draw as a row of ours. */
export function keptCommand(recordPath: string, files: Files): string | null {
  const record = files.json(recordPath);
  return isFields(record) && record.format === RECORD_FORMAT && typeof record.kept === 'string'
    ? record.kept
    : null;
}

export function withKeptRow(config: Config, recordPath: string, files: Files): Config {
  const kept = keptCommand(recordPath, files);
  return kept === null
    ? config
    : { ...config, lines: [...(config.lines ?? []), [command({ command: kept })]] };
}
