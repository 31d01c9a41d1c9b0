import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { backgroundDone, othersCpuMs } from './measure';
import { bareEnv, hostInput, type Window } from './world';

/** The CPU seconds that windows cost while each runs `command` once a second and nothing happens in them. */
export async function idleCpuSeconds(
  command: string,
  home: string,
  windows: readonly Window[],
  seconds: number,
): Promise<number> {
  async function tick(count: number): Promise<void> {
    const startedAt = Date.now();
    for (let turn = 0; turn < count * windows.length; turn++) {
      const window = windows[turn % windows.length];
      await sleep(Math.max(0, startedAt + (turn * 1000) / windows.length - Date.now()));
      if (window)
        spawnSync('/bin/sh', ['-c', command], {
          cwd: window.project,
          env: bareEnv(home),
          input: hostInput(window),
        });
    }
    await backgroundDone(home);
  }
  await tick(8);
  const before = othersCpuMs();
  await tick(seconds);
  return (othersCpuMs() - before) / 1000;
}
