import { readFileSync } from 'node:fs';
import { hasCode } from '../state/attempt';

/** A process that has ended takes signals until its parent collects it, which tmux and containers can fail to do. */
function isZombie(pid: number): boolean {
  try {
    return process.platform === 'linux' && /\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0) && !isZombie(pid);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}
