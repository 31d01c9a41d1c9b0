import { spawnSync } from 'node:child_process';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { hasCode, tryTo } from '../state/attempt';
import { fingerprint } from '../state/fingerprint';

/** Of the fields of Linux's `stat` file that follow the program's name. */
const STATE = 0;
const TERMINAL = 4;
const START = 19;

/** The major device numbers of Linux's consoles, and of its first pseudo-terminals. */
const CONSOLES = 4;
const PSEUDO_TERMINALS = 136;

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

/** The device of a process's controlling terminal, such as `/dev/pts/4`. */
export function terminalOf(pid: number): string | undefined {
  if (process.platform === 'darwin') {
    const { stdout } = spawnSync('/bin/ps', ['-o', 'tty=', '-p', String(pid)], { encoding: 'utf8' });
    return /^ttys?\d+/.exec(stdout ?? '')?.[0].replace(/^/, '/dev/');
  }
  const device = Number(linuxStatOf(pid)[TERMINAL]);
  const [major, minor] = [(device >> 8) & 0xfff, (device & 0xff) | ((device >> 12) & 0xfff00)];
  if (major === PSEUDO_TERMINALS) return `/dev/pts/${minor}`;
  return major === CONSOLES && minor < 64 ? `/dev/tty${minor}` : undefined;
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
