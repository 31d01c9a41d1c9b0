/** Keeps the cost ledger for a window, whatever its config draws. While its total stands still, it does nothing. */
import { type ChildProcess, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import type { Input } from '@statusline-kit/core';
import {
  type FrameRequest,
  type Moment,
  type Runner,
  type Slot,
  segmentStore,
} from '@statusline-kit/core/internal';
import { PROFILE_VARIABLE, projectsDir } from '@statusline-kit/hosts';
import { today } from '@statusline-kit/segment-cost';
import { isReal, noteTotal, SCANNED_KEY } from '@statusline-kit/segment-cost/engine';

/**
 * `today` shows what the transcripts say, so a window that draws it has them read as it opens, and then as it spends.
 * Otherwise they need only be read before the host deletes them.
 */
const SCAN_FOR_TODAY_MS = 60_000;
const SCAN_MS = 6 * 3_600_000;

export interface Bookkeeper {
  /** Whether this refresh has a total that the ledger has not been given. */
  isDue(input: Input): boolean;
  note(request: FrameRequest, moment: Moment): Promise<void>;
  stop(): void;
}

const totalIn = ({ session_id, cost }: Input): string => `${session_id} ${cost.total_cost_usd}`;

/** `slot` is one of `today`'s, whose store the ledger is. */
export function openBookkeeper(state: string, runner: Runner, slot: Slot): Bookkeeper {
  let noted = '';
  let scan: ChildProcess | undefined;
  let isStopped = false;
  const noting: Slot = {
    ...slot,
    async load(context) {
      if (!isReal(context)) return false;
      noted = totalIn(context.input);
      await noteTotal(context, true);
      return true;
    },
  };

  /** `statusline usage` saves what it reads. In a process of its own, that costs the engine no time and no memory. */
  function scanIfDue({ rows = [], env, now, parsed }: FrameRequest): void {
    const drawsToday = rows.flat().some(({ definition }) => definition === today.definition);
    const isRunning = scan?.exitCode === null && scan.signalCode === null;
    if (isRunning || (!drawsToday && !parsed.input.cost.total_cost_usd)) return;
    const ledger = segmentStore(state, slot);
    const ageMs = Math.abs(now - Number(ledger.get(SCANNED_KEY)));
    const isRecent = drawsToday ? scan !== undefined && ageMs < SCAN_FOR_TODAY_MS : ageMs < SCAN_MS;
    if (isRecent || !existsSync(projectsDir(env)) || !ledger.set(SCANNED_KEY, now)) return;
    scan = spawn(process.execPath, [join(__dirname, 'statusline.cjs'), 'usage', '--days', '1', '--json'], {
      cwd: parse(__dirname).root,
      env: { ...env, [PROFILE_VARIABLE]: dirname(state) },
      stdio: 'ignore',
      windowsHide: true,
    });
    scan.on('error', () => {}).unref();
  }

  return {
    isDue: (input) => input.cost.total_cost_usd !== null && totalIn(input) !== noted,
    async note(request, moment) {
      // A state folder that has been removed must not come back.
      if (!existsSync(state)) return;
      const [counts] = await runner.load(request, [noting], moment);
      if (counts && !isStopped) scanIfDue(request);
    },
    stop() {
      isStopped = true;
      scan?.kill();
    },
  };
}
