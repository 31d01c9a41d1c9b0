import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf } from '@statusline-kit/core/errors';
import type { Env } from '@statusline-kit/core/state';
import { movePath } from '@statusline-kit/core/state';
import { shortPath } from '../output/report';
import { provideEditorTypes } from '../packages/editor-types';

/** Moves a config to a name that is not in use, and returns that. */
function setAside(file: string): string {
  let backup = `${file}.bak`;
  for (let number = 2; existsSync(backup); number++) backup = `${file}.bak${number}`;
  movePath(file, backup);
  return backup;
}

/** Writes a new config, keeping a copy of the one that it replaces. Returns a sentence that says so. */
export function saveConfig(file: string, text: string, replaced: string | null, env: Env): string {
  const backup = replaced && setAside(replaced);
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { flag: 'wx' });
  } catch (error) {
    if (backup) movePath(backup, replaced);
    throw new Error(`Could not write ${file}: ${messageOf(error)}`);
  }
  provideEditorTypes(file, env);
  return `Wrote ${shortPath(file, env)}${backup ? `, and kept the old config as ${shortPath(backup, env)}` : ''}`;
}
