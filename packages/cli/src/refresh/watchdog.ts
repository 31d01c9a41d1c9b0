import { Worker } from 'node:worker_threads';
import { HARD_LIMIT_MS, type Job, OVERRAN, type Slot } from '@statusline-kit/core/runner';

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
    try {
      process.kill(group, 'SIGKILL');
    } catch {
      process.kill(process.pid, 'SIGKILL');
    }
  }, afterMs);
`;

/** Ends the background process from a thread of its own, even when a segment never gives the event loop back. */
export function startWatchdog(slots: readonly Slot[], job: Job, locks: readonly string[]): void {
  // A thread costs as much as the rest of the process, so built-ins, which cannot block, go without.
  if (slots.every((slot) => job.isVetted?.(slot))) return;
  const workerData = { locks, mark: OVERRAN, afterMs: HARD_LIMIT_MS + 1000, group: OUR_GROUP };
  new Worker(WATCHDOG, { eval: true, workerData }).unref();
}
