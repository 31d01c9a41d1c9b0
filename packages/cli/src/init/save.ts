import { constants, copyFileSync, existsSync, lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  type Env,
  isWritable,
  messageOf,
  movePath,
  removePath,
  replaceFile,
} from '@statusline-kit/core/internal';
import { shortPath } from '../output/report';
import { provideEditorTypes } from '../packages/editor-types';

function isLink(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

function backupNameFor(file: string): string {
  let backup = `${file}.bak`;
  for (let number = 2; existsSync(backup) || isLink(backup); number++) backup = `${file}.bak${number}`;
  return backup;
}

/** Writes through the links that a dotfiles manager has made. Gives the copy of what was there. */
function write(file: string, text: string): string | null {
  if (!isWritable(file)) throw new Error('it is read-only');
  mkdirSync(dirname(file), { recursive: true });
  const backup = existsSync(file) ? backupNameFor(file) : null;
  if (backup) copyFileSync(file, backup, constants.COPYFILE_EXCL);
  // A new file takes the usual mode, which replacing it then keeps.
  const isNew = !backup && !isLink(file);
  if (isNew) writeFileSync(file, '', { flag: 'wx' });
  try {
    replaceFile(file, text);
  } catch (error) {
    if (backup || isNew) removePath(backup ?? file);
    throw error;
  }
  return backup;
}

/** Writes a new config, keeping a copy of the one that it replaces. Returns a sentence that says so. */
export function saveConfig(file: string, text: string, replaced: string | null, env: Env): string {
  let backup: string | null;
  try {
    backup = write(file, text);
  } catch (error) {
    throw new Error(`Could not write ${file}: ${messageOf(error)}`);
  }
  provideEditorTypes(file, env);
  const wrote = `Wrote ${shortPath(file, env)}`;
  if (replaced !== null && replaced !== file) {
    if (isLink(replaced)) return `${wrote}. It wins over the link ${shortPath(replaced, env)}, which stays.`;
    backup = backupNameFor(replaced);
    movePath(replaced, backup);
  }
  return backup ? `${wrote}, and kept the old config as ${shortPath(backup, env)}` : wrote;
}
