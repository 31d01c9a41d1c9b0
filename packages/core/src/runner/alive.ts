import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { hasCode, tryTo } from '../state/attempt';
import { fingerprint } from '../state/fingerprint';

/** Of the fields of Linux's `stat` file that follow the program's name. */
const STATE = 0;
const START = 19;

function linuxStatOf(pid: number): string[] {
  try {
    const stat = process.platform === 'linux' ? readFileSync(`/proc/${pid}/stat`, 'utf8') : '';
    return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  } catch {
    return [];
  }
}

export function isAlive(pid: number): boolean {
  try {
    // A process that has ended takes signals until its parent collects it, which tmux and containers can fail to do.
    return process.kill(pid, 0) && linuxStatOf(pid)[STATE] !== 'Z';
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}

/** What tells a process from the others that have had its id. `null` on systems where asking takes a program. */
export function startOf(pid: number): string | null {
  return linuxStatOf(pid)[START] ?? null;
}

let machine: string | undefined;

/** Tells apart the machines and containers that share a profile. A process id means nothing on another one. */
export function machineId(): string {
  if (machine === undefined) {
    // A Mac takes a new name from each network that it joins.
    const parts = [process.platform === 'darwin' ? '' : hostname()];
    tryTo(() => parts.push(readlinkSync('/proc/self/ns/pid')));
    machine = fingerprint(parts.join()).slice(0, 8);
  }
  return machine;
}
