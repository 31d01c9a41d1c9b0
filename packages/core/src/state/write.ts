import {
  chmodSync,
  chownSync,
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  type Stats,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { hasCode, tryTo } from './attempt';
import { movePath, removePath } from './tree';

/** A file that stands where the folder belongs is somebody else's, and stays. */
export function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    if (!hasCode(error, 'ENOTDIR', 'EEXIST')) throw error;
    let obstacle = folder;
    while (!existsSync(obstacle)) obstacle = dirname(obstacle);
    throw new Error(
      `${obstacle} is a file, and statusline-kit needs a folder of that name. Move or rename it.`,
    );
  }
}

/** Runs a write to `file`, and makes its folder, for its owner alone, if that turns out to be missing. */
export function inFolder<T>(file: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    if (!hasCode(error, 'ENOENT', 'ENOTDIR')) throw error;
    makeFolder(dirname(file));
    return write();
  }
}

/**
 * Replaces a file so that no reader, kill or full disk ever leaves half of it. It is its owner's alone, unless it is to be
 * `like` the file that it replaces. The libraries for this take a write that the disk cut short for a whole one.
 */
export function writeAtomically(file: string, content: string | Uint8Array, like?: Stats): void {
  const temporary = `${file}.${process.pid}.tmp`;
  try {
    inFolder(file, () => writeFileSync(temporary, content, { mode: 0o600 }));
    if (like) {
      tryTo(() => chownSync(temporary, like.uid, like.gid));
      chmodSync(temporary, like.mode);
    }
    movePath(temporary, file);
  } catch (error) {
    tryTo(() => removePath(temporary));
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
