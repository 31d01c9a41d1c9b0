import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode, inFolder, tryTo } from '../state/write';

/** How long background work may take. */
export const HARD_LIMIT_MS = 20_000;
/** What the watchdog writes into the locks of work that it had to kill. */
export const OVERRAN = 'overran';
/** Such work is not started again for this long, so that an endless loop cannot keep a core busy. */
const REST_MS = 60_000;
/** A lock is empty for the instant between its creation and its first write. */
const EMPTY_LOCK_MS = 1000;

export function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}

/** A run that is killed leaves its lock behind, so the file alone proves nothing. */
export function isHeld(lock: string): boolean {
  try {
    const holder = readFileSync(lock, 'utf8');
    const age = Math.abs(Date.now() - statSync(lock).mtimeMs);
    if (holder === '') return age < EMPTY_LOCK_MS;
    return holder === OVERRAN ? age < REST_MS : age < HARD_LIMIT_MS * 1.25 && isAlive(Number(holder));
  } catch {
    return false;
  }
}

/** Takes the lock on one piece of background work and returns its file, or `null` when it is under way already. */
export function claimLock(state: string, work: string): string | null {
  const lock = join(state, 'cache', 'locks', work);
  const create = (): boolean =>
    tryTo(() => inFolder(lock, () => writeFileSync(lock, String(process.pid), { flag: 'wx', mode: 0o600 })));
  if (create()) return lock;
  if (isHeld(lock)) return null;
  releaseLock(lock);
  return create() ? lock : null;
}

/** `r+` leaves alone a lock that the new holder has already released. */
export function handOverLock(lock: string, pid: number): void {
  tryTo(() => writeFileSync(lock, String(pid).padEnd(10), { flag: 'r+' }));
}

export function releaseLock(lock: string): void {
  tryTo(() => rmSync(lock, { force: true, recursive: true }));
}
