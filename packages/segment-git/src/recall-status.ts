import { join } from 'node:path';
import type { Context } from '@statusline-kit/core';
import { isFields } from '@statusline-kit/core';
import { fileStamp, type Head } from './head';
import type { Repository } from './repository';
import { readStatus, type Status, withProblem } from './status';

/** With a refresh each second, one passes before an expired status is noticed, and one before the new one is drawn. */
const DELIVERY_MS = 2000;
/** A costly status waits this many times as long as it took, so that it keeps a core 5% busy. */
const WAIT_PER_MS = 20;
const LONGEST_WAIT_MS = 60_000;

/** The last status that was taken: how long it took, and what Claude had edited by then. */
const LAST = 'last-status';

/** The latest status, which is taken in the background. `null` until there is one. */
export function recallStatus(
  repository: Repository,
  head: Head,
  context: Context<{ lines: boolean }>,
): Promise<Status | 'refused' | null> {
  const { cache, files, input, memory, options, ttlMs } = context;
  // After a switch, a commit or an `add`, the old status is false and not merely old.
  const key = `${repository.root}:${head.stamp}:${fileStamp(join(repository.gitDir, 'index'), files)}`;
  const edits = `${input.cost.total_lines_added} ${input.cost.total_lines_removed}`;
  const last = memory.get(LAST);
  const tookMs = isFields(last) && last.key === key && last.edits === edits ? Number(last.tookMs) : 0;
  const waitMs = Math.min(WAIT_PER_MS * tookMs, LONGEST_WAIT_MS);
  const keeping = { ttlMs: Math.max(ttlMs - DELIVERY_MS, ttlMs / 4, waitMs), shared: true, fallback: null };
  return cache(`status:${options.lines}:${key}`, keeping, async () => {
    const startedMs = performance.now();
    const status = await readStatus(repository, context);
    memory.set(LAST, { key, tookMs: performance.now() - startedMs, edits });
    return status;
  }).catch(withProblem);
}
