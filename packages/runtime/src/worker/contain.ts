import { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { resolve } from 'node:path';
import { isFields } from '@statusline-kit/core';
import { FRAMEWORK, recordError } from '@statusline-kit/core/errors';
import { type FromWorker, SHARED } from '../threads';
import type { OwnerGuard } from './owners';

/** Keeps a segment's mistakes from ending the engine, and its programs from outliving it. */
export function contain(
  state: string,
  guard: OwnerGuard,
  shared: Int32Array,
  tell: (message: FromWorker) => void,
): void {
  process.exit = () => {
    throw new Error('it called process.exit');
  };
  const kill = process.kill.bind(process);
  process.kill = (pid, signal) => {
    if (signal !== 0 && (pid === process.pid || pid === 0)) throw new Error('it signalled its own process');
    return kill(pid, signal);
  };
  // Only the main thread may do this.
  process.chdir = (folder) => {
    const moves = Atomics.load(shared, SHARED.moves);
    tell({ kind: 'chdir', folder: resolve(folder) });
    Atomics.wait(shared, SHARED.moves, moves);
  };
  // Unhandled rejections arrive here too.
  process.on('uncaughtException', (error) => recordError(state, guard.runningName() ?? FRAMEWORK, error));

  // The first call loads Node's HTTP client, which can take longer than a segment may block.
  const { fetch } = globalThis;
  globalThis.fetch = (...call) => guard.excuse(() => fetch(...call));

  subscribe('child_process', (message) => {
    const child = isFields(message) ? message.process : null;
    if (!(child instanceof ChildProcess)) return;
    // The engine has no console, so Windows would open one for each child.
    const spawn = Reflect.get(child, 'spawn').bind(child);
    Reflect.set(child, 'spawn', (options: object) => spawn({ ...options, windowsHide: true }));
    const report = (isRunning: boolean): void => {
      if (child.pid !== undefined) tell({ kind: 'child', pid: child.pid, isRunning });
    };
    child.once('spawn', () => report(true)).once('exit', () => report(false));
  });
}
