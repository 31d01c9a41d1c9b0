import { hasCode, tryTo } from '../state/attempt';

/** How long a `load`, with the cache renewals and the programs that it starts, may take. */
export const HARD_LIMIT_MS = 20_000;

export const HAS_GROUPS = process.platform !== 'win32';

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}

/** Ends a process that was started detached, together with all that it started. */
export function killTree(pid: number): void {
  tryTo(() => process.kill(HAS_GROUPS ? -pid : pid, 'SIGKILL'));
}
