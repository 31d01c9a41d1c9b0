import { spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tryTo } from '@statusline-kit/core/errors';
import {
  claimLock,
  containProcess,
  finishLoads,
  HARD_LIMIT_MS,
  handOverLock,
  type LeftOver,
  parseInput,
  releaseLock,
  slotsOf,
} from '@statusline-kit/core/runner';
import { inFolder, isTimeToPrune, openFiles, prune } from '@statusline-kit/core/state';
import { prepareJob, type Request } from './job';
import { OUR_GROUP, startWatchdog } from './watchdog';

export const BACKGROUND_FLAG = '--finish-in-background';

interface Claim {
  lock: string;
  slotKey: string;
}

interface Order extends Request {
  claims: Claim[];
  prunes: boolean;
}

/** The order travels as a file that is already unlinked: nothing is left behind, and no pipe needs us alive. */
function send(order: Order, state: string): void {
  const file = join(state, 'cache', `order.${process.pid}.tmp`);
  let pid: number | undefined;
  tryTo(() => {
    inFolder(file, () => writeFileSync(file, JSON.stringify(order), { mode: 0o600 }));
    const stdin = openSync(file, 'r');
    unlinkSync(file);
    // The host waits for whoever holds its pipes, so the worker gets none of them.
    ({ pid } = spawn(process.execPath, [join(__dirname, 'statusline.cjs'), BACKGROUND_FLAG], {
      stdio: [stdin, 'ignore', 'ignore'],
      detached: true,
      windowsHide: true,
    }));
    closeSync(stdin);
  });
  for (const { lock } of order.claims) {
    if (pid === undefined) releaseLock(lock);
    else handOverLock(lock, pid);
  }
}

/** Starts the left-over work that nobody is doing yet: one process for all of it, and one for each blocker. */
export function startBackground(request: Request, leftOver: readonly LeftOver[], state: string): void {
  const claims: Claim[] = [];
  for (const { work, slotKey, isolate } of leftOver) {
    const lock = claimLock(state, work);
    if (lock === null) continue;
    if (isolate) send({ ...request, claims: [{ lock, slotKey }], prunes: false }, state);
    else claims.push({ lock, slotKey });
  }
  const prunes = isTimeToPrune(state);
  if (claims.length > 0 || prunes) send({ ...request, claims, prunes }, state);
}

/** The background process. */
export async function workInBackground(): Promise<never> {
  const exit = containProcess();
  const order: Order = JSON.parse(readFileSync(0, 'utf8'));
  const held = new Set(order.claims);
  function release(claims: Iterable<Claim>): void {
    for (const claim of claims) if (held.delete(claim)) releaseLock(claim.lock);
  }
  try {
    const job = await prepareJob(order, parseInput(order.rawInput), openFiles());
    const slotKeys = order.claims.map(({ slotKey }) => slotKey);
    const slots = slotsOf(job.config).flatMap((row) => row.filter(({ key }) => slotKeys.includes(key)));
    startWatchdog(
      slots,
      job,
      order.claims.map(({ lock }) => lock),
    );
    await finishLoads(job, slotKeys, {
      mode: 'background',
      limitMs: HARD_LIMIT_MS,
      onFinished: (slotKey) => release(order.claims.filter((claim) => claim.slotKey === slotKey)),
    });
    if (order.prunes) prune(job.state, Date.now());
  } finally {
    release(held);
    tryTo(() => process.kill(OUR_GROUP, 'SIGKILL'));
  }
  return exit(0);
}
