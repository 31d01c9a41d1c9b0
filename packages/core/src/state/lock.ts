import { writeFileSync } from 'node:fs';
import { isAlive } from '../runner/alive';
import { hasCode, pause } from './attempt';
import { openFiles } from './files';
import { removePath } from './tree';
import { inFolder } from './write';

const RETRY_MS = 20;
/** Longer than npm takes to install a package. By then the holder's id may be another program's. */
const LONGEST_HOLD_MS = 5 * 60_000;
/** A lock is made empty, and has its holder's id a moment later. */
const UNNAMED_MS = 2000;

function isAbandoned(lock: string): boolean {
  const { read, stat } = openFiles();
  const holder = Number(read(lock));
  const ageMs = Math.abs(Date.now() - (stat(lock)?.modifiedAt ?? Date.now()));
  if (!(holder > 0)) return ageMs > UNNAMED_MS;
  // A holder that has just finished may have been followed by another.
  return (ageMs > LONGEST_HOLD_MS || !isAlive(holder)) && Number(read(lock)) === holder;
}

function take(lock: string): boolean {
  try {
    inFolder(lock, () => writeFileSync(lock, String(process.pid), { flag: 'wx', mode: 0o600 }));
    return true;
  } catch (error) {
    if (!hasCode(error, 'EEXIST')) throw error;
    if (isAbandoned(lock)) removePath(lock);
    return false;
  }
}

/** Lets one command at a time read, change and write back `path`. A refresh never waits, and takes no lock. */
export function withLock<T>(path: string, change: () => T): T {
  const lock = `${path}.statusline-kit.lock`;
  while (!take(lock)) pause(RETRY_MS);
  try {
    return change();
  } finally {
    removePath(lock);
  }
}
