import {
  closeSync,
  constants,
  mkdirSync,
  openSync,
  statSync,
  utimesSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { hasCode } from './attempt';
import { movePath, removePath } from './tree';

/** Makes a folder that only its owner can enter, clearing away a file that stands where a folder belongs. */
function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    const isOurs = folder.includes(join('/', 'statusline', '/'));
    if (!isOurs || !hasCode(error, 'ENOTDIR', 'EEXIST')) throw error;
    makeFolder(dirname(folder));
    if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) removePath(folder);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  }
}

/** Runs a write to `file`, and makes its folder if that turns out to be missing. */
export function inFolder<T>(file: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    if (!hasCode(error, 'ENOENT', 'ENOTDIR')) throw error;
    makeFolder(dirname(file));
    return write();
  }
}

/** Replaces a state file, readable by its owner alone, so that no reader or kill ever sees half of it. */
export function writeAtomically(file: string, content: string | Uint8Array, modifiedAt?: number): void {
  const temporary = `${file}.${process.pid}.tmp`;
  try {
    inFolder(file, () => writeFileSync(temporary, content, { mode: 0o600 }));
    if (modifiedAt !== undefined) utimesSync(temporary, modifiedAt / 1000, modifiedAt / 1000);
    movePath(temporary, file);
  } catch (error) {
    removePath(temporary);
    throw error;
  }
}

/** One write over the old bytes. Renaming over a file, or truncating it, makes ext4 flush: 1 to 3 ms each time. */
export function overwrite(file: string, text: string): void {
  const descriptor = inFolder(file, () => openSync(file, constants.O_WRONLY | constants.O_CREAT, 0o600));
  try {
    writeSync(descriptor, text, 0);
  } finally {
    closeSync(descriptor);
  }
}
