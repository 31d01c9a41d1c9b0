import { mkdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Makes a folder that only its owner can enter, clearing away a file that stands where a folder belongs. */
function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    const isOurs = folder.includes(join('/', 'statusline', '/'));
    if (!isOurs || !hasCode(error, 'ENOTDIR', 'EEXIST')) throw error;
    makeFolder(dirname(folder));
    if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) rmSync(folder);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  }
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return typeof error === 'object' && error !== null && 'code' in error && codes.includes(String(error.code));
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
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** For the refresh path, where a read-only or full disk must not cost the frame. */
export function tryTo(write: () => void): boolean {
  try {
    write();
    return true;
  } catch {
    return false;
  }
}
