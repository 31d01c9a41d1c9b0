import { Worker } from 'node:worker_threads';
import { HARD_LIMIT_MS, OVERRAN } from '@statusline-kit/core/engine';

/** Our process group holds everything that the segments started. Windows ends a process's children with it. */
export const OUR_GROUP = process.platform === 'win32' ? process.pid : -process.pid;

const WATCHDOG = `
  const { workerData: { locks, mark, afterMs, group } } = require('node:worker_threads');
  const { readFileSync, writeFileSync } = require('node:fs');
  setTimeout(() => {
    for (const lock of locks) {
      try {
        if (Number(readFileSync(lock, 'utf8')) === process.pid) writeFileSync(lock, mark);
      } catch {}
    }
    process.kill(group, 'SIGKILL');
  }, afterMs);
`;

/** Ends the background process from a thread of its own, even when a segment never gives the event loop back. */
export function startWatchdog(locks: readonly string[]): void {
  const workerData = { locks, mark: OVERRAN, afterMs: HARD_LIMIT_MS + 1000, group: OUR_GROUP };
  new Worker(WATCHDOG, { eval: true, workerData }).unref();
}
