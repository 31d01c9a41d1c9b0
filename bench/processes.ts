/** What processes cost, from Linux's `/proc`. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { listEngines, stopEngines } from '@statusline-kit/engine';

const MS_PER_TICK = 10;

const stateOf = (home: string): string => join(home, '.claude', 'statusline');

export async function enginesOf(home: string): Promise<number[]> {
  return (await listEngines(stateOf(home))).map(({ pid }) => pid);
}

export function stopEnginesOf(home: string): Promise<number> {
  return stopEngines(stateOf(home));
}

function cpuOf(pid: number): { ownMs: number; childrenMs: number } {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const [user = 0, system = 0, childUser = 0, childSystem = 0] =
    stat.split(') ')[1]?.split(' ').slice(11).map(Number) ?? [];
  return { ownMs: (user + system) * MS_PER_TICK, childrenMs: (childUser + childSystem) * MS_PER_TICK };
}

/** The CPU time so far of the programs that a process has run. */
export function childrenCpuMs(pid: number): number {
  return cpuOf(pid).childrenMs;
}

/** The CPU time so far of engines, and of the programs that they have run. */
export function cpuMs(engines: readonly number[]): number {
  return engines.map(cpuOf).reduce((sum, { ownMs, childrenMs }) => sum + ownMs + childrenMs, 0);
}

/** The memory that would be freed if the process ended. */
export function privateMiB(pid: number): number {
  const sizes = readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8').matchAll(/^Private_\w+: +(\d+)/gm);
  return [...sizes].reduce((sum, [, kiB]) => sum + Number(kiB), 0) / 1024;
}

/** Waits until a home's engines have finished what their frames left them, such as reading a long transcript. */
export async function untilQuiet(home: string, refresh: () => unknown): Promise<void> {
  for (;;) {
    await refresh();
    const engines = await enginesOf(home);
    // Well within the time after which an engine that is not asked leaves.
    for (const end = Date.now() + 8000; Date.now() < end; ) {
      const before = cpuMs(engines);
      await sleep(300);
      if (cpuMs(engines) === before) return;
    }
  }
}
