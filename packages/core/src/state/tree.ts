/**
 * Copies, moves and removals that hold on Windows. There, Node's `cpSync` and `rmSync` crash or silently do nothing
 * when a path is not ASCII (in many releases of 22 and 24), and a file that somebody has open cannot be replaced.
 */
import {
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  statSync,
  unlinkSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { retryifySync } from 'stubborn-utils';
import { hasCode } from './attempt';

/** A reader or a virus scanner has the file, and will let go. Elsewhere these codes are final. */
function isHeld(error: unknown): boolean {
  return process.platform === 'win32' && hasCode(error, 'EPERM', 'EACCES', 'EBUSY');
}

/** How long a held file is tried again. An engine lowers it, since no frame may wait that long. */
export const patience = { ms: 3000 };

function persist(step: () => void, isRetriable: (error: unknown) => boolean): void {
  retryifySync(step, { isRetriable })({ timeout: patience.ms })();
}

/** Renames, over a file that is there already. */
export function movePath(from: string, to: string): void {
  persist(() => renameSync(from, to), isHeld);
}

/** Copies a file or a folder, with what its links point to. */
export function copyPath(from: string, to: string): void {
  const isFolder = statSync(from).isDirectory();
  mkdirSync(isFolder ? to : dirname(to), { recursive: true });
  if (isFolder) for (const name of readdirSync(from)) copyPath(join(from, name), join(to, name));
  else copyFileSync(from, to);
}

function removeOnce(path: string): void {
  try {
    const isFolder = lstatSync(path).isDirectory();
    if (isFolder) for (const name of readdirSync(path)) removeOnce(join(path, name));
    (isFolder ? rmdirSync : unlinkSync)(path);
  } catch (error) {
    if (!hasCode(error, 'ENOENT', 'ENOTDIR')) throw error;
  }
}

/** Removes a file or a folder, if it is there. Links are not followed. */
export function removePath(path: string): void {
  persist(
    () => removeOnce(path),
    (error) => isHeld(error) || hasCode(error, 'ENOTEMPTY'),
  );
}
