import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { tryTo } from '../state/attempt';

/** How long a `load`, with the cache renewals and the programs that it starts, may take. */
export const HARD_LIMIT_MS = 20_000;

/** Windows has no groups to signal, but this program. Resolves with 0 when it has worked. */
function taskkill(pid: number): Promise<unknown> {
  const program = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  // Detached, it opens no console, and finishes even if we exit.
  const options = { stdio: 'ignore', detached: true, windowsHide: true } as const;
  return new Promise((resolve) =>
    spawn(program, ['/f', '/t', '/pid', String(pid)], options)
      .on('error', resolve)
      .on('exit', resolve),
  );
}

/** Ends a process, with its group or, on Windows, its descendants. Never rejects. */
export async function killTree(pid: number): Promise<void> {
  if (process.platform !== 'win32') return void tryTo(() => process.kill(-pid, 'SIGKILL'));
  // Where a policy forbids that program, the process itself still ends.
  if ((await taskkill(pid).catch(() => null)) !== 0) tryTo(() => process.kill(pid, 'SIGKILL'));
}
