import type { Context } from '@statusline-kit/core';
import { startOfDay } from './calendar';
import { openLedger } from './ledger';
import type { Detail, Reading, Tally } from './tally';

type Start = [fromUsd: number, spentAt: number];

/** Where to start counting a total that is seen for the first time. A resume or a fork carries some of it over. */
function startOf(usd: number, { input, now }: Context, tally: Tally, dayStart: number): Start {
  // The host sends cache figures only once this process has had a response. Until then it has spent nothing.
  const hasSpent = Boolean(input.prompt_cache.requests);
  const known = [...tally.counters].map(([id, [, , highUsd, highAt]]) => ({ id, highUsd, highAt }));
  const earlier = known.filter(({ id }) => id.startsWith(`${input.session_id}@`));
  if (earlier.length > 0) {
    const countedUsd = Math.max(...earlier.map(({ highUsd }) => highUsd));
    const isRestToday = hasSpent || earlier.some(({ highAt }) => highAt >= dayStart);
    return [isRestToday ? Math.min(usd, countedUsd) : usd, now];
  }
  // A session that was under way before the segment was added counts in full, if all of it is today's.
  // Dating that at its start keeps it from passing for a burst in the burn rate.
  const beganAt = now - (input.cost.total_duration_ms ?? Infinity);
  const isFork = known.some(({ highUsd }) => highUsd === usd);
  return hasSpent && beganAt >= dayStart && !isFork ? [0, beganAt] : [usd, now];
}

/** Input that is piped in by hand must not add to the day. A real session has no transcript until its first prompt. */
export function isReal({ input, files, host }: Context): boolean {
  const { transcript_path: path, cost } = input;
  return (
    cost.total_cost_usd === 0 || (path !== null && files.stat(path)?.isDirectory === false) || host.isOpen()
  );
}

/** This window's running total, if the host sent one. */
function takeReading(context: Context, tally: Tally, dayStart: number): Reading | null {
  const { input, host, now } = context;
  const usd = input.cost.total_cost_usd;
  if (usd === null || !input.session_id) return null;
  // Each process keeps its own total: a session can be open in two, or be resumed from an older figure.
  const id = `${input.session_id}@${host.pid ?? ''}`;
  const start: Start = tally.counters.has(id) ? [usd, now] : startOf(usd, context, tally, dayStart);
  const project = input.workspace.project_dir ?? input.cwd;
  const detail: Detail = [input.cost.total_api_duration_ms, project, input.model.id];
  return [id, now, usd, ...start, detail];
}

/** Whether a total that the ledger has never met holds spending of today's that cannot be told from the rest. */
async function leavesOutToday(
  [, , usd, fromUsd]: Reading,
  { input, transcript }: Context,
  { counters }: Tally,
  dayStart: number,
): Promise<boolean> {
  const isKnown = [...counters].some(
    ([id, [, , highUsd]]) => id.startsWith(`${input.session_id}@`) || highUsd === usd,
  );
  return !isKnown && fromUsd > 0 && ((await transcript.reply())?.at ?? -Infinity) >= dayStart;
}

/** Puts this window's total into the ledger if it `counts`. `isSaved` is `null` when there was none to save. */
export async function noteTotal(
  context: Context,
  counts: boolean,
): Promise<{ tally: Tally; isSaved: boolean | null }> {
  const dayStart = startOfDay(context.now);
  const { tally, record } = openLedger(context.store, context.now);
  const reading = counts ? takeReading(context, tally, dayStart) : null;
  const isSaved = reading && record(reading, await leavesOutToday(reading, context, tally, dayStart));
  return { tally, isSaved };
}
