/** A config's code runs in the engine's own process. This keeps its mistakes from ending that, or outliving it. */
import { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { existsSync } from 'node:fs';
import { isFields } from '@statusline-kit/core';
import { FRAMEWORK, HARD_LIMIT_MS, killTree, recordError, tryTo } from '@statusline-kit/core/internal';
import { saveChildren } from '../folder';
import type { Watchdog } from '../watchdog/watchdog';

/** Well within the time for which the saved list is trusted. */
const SAVE_EVERY_MS = 10_000;

/** Gives the real `process.exit`, for the engine itself. */
export function keepProcessAlive(state: string, watchdog: Watchdog): () => never {
  const { exit, kill } = process;
  const { fetch } = globalThis;
  for (const name of ['exit', 'abort'] as const)
    process[name] = () => {
      throw new Error(`it called process.${name}`);
    };
  process.kill = (pid, signal) => {
    const isOwnProcess =
      signal !== 0 && (pid === process.pid || pid === 0) && watchdog.runningName() !== undefined;
    if (isOwnProcess) throw new Error('it signalled its own process');
    return kill(pid, signal);
  };
  // Unhandled rejections arrive here too.
  process.on('uncaughtException', (error) => recordError(state, watchdog.runningName() ?? FRAMEWORK, error));
  // The first call loads Node's HTTP client, which can take longer than a segment may block.
  globalThis.fetch = (...call) => watchdog.unguarded(() => fetch(...call));
  return () => exit(0);
}

/** A child that a segment started by itself may lead no group. */
function killChild(pid: number): Promise<unknown> {
  return killTree(pid).then(() => tryTo(() => process.kill(pid, 'SIGKILL')));
}

/** Keeps the list of running programs in the engine's folder. Gives the function that ends them all. */
export function trackChildren(folder: string | null, watchdog: Watchdog): () => Promise<unknown> {
  const running = new Set<number>();
  /** The groups in which a program that has exited left something running. */
  const groups = new Set<number>();
  let timer: NodeJS.Timeout | undefined;

  function save(): void {
    for (const group of groups) if (!tryTo(() => process.kill(-group, 0))) groups.delete(group);
    if (folder !== null && existsSync(folder)) saveChildren(folder, [...running, ...groups]);
    clearTimeout(timer);
    if (running.size + groups.size > 0) timer = watchdog.unguarded(() => setTimeout(save, SAVE_EVERY_MS));
  }

  subscribe('child_process', (message) => {
    const child = isFields(message) ? message.process : null;
    if (!(child instanceof ChildProcess)) return;
    // The engine has no console, so Windows would open one for each child.
    const spawn = Reflect.get(child, 'spawn').bind(child);
    Reflect.set(child, 'spawn', (options: object) => spawn({ ...options, windowsHide: true }));
    const hasOwnLimit = watchdog.runningName() === undefined;
    child.once('spawn', () => {
      const pid = Number(child.pid);
      const limit = hasOwnLimit ? undefined : setTimeout(killChild, HARD_LIMIT_MS, pid);
      running.add(pid);
      save();
      child.once('exit', () => {
        clearTimeout(limit);
        running.delete(pid);
        if (process.platform !== 'win32') groups.add(pid);
        save();
      });
    });
  });

  return () => {
    save();
    return Promise.all([...[...running].map(killChild), ...[...groups].map(killTree)]);
  };
}
