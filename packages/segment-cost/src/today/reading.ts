import type { Context } from '@statusline-kit/core';
import type { Reading, Tally } from './tally';

/** How much of a total that is seen for the first time was counted before, or belongs to another day. */
function carriedOver(usd: number, { input, now }: Context, tally: Tally, dayStart: number): number {
  // The host sends cache figures only once this process has had a response. Until then it has spent nothing.
  const hasSpent = input.prompt_cache.requests !== null;
  const earlier = [...tally.counters].filter(([id]) => id.startsWith(`${input.session_id}@`));
  if (earlier.length > 0) {
    const countedUsd = Math.max(...earlier.map(([, [, , highUsd]]) => highUsd));
    const isRestToday = hasSpent || earlier.some(([, [, , , highAt]]) => highAt >= dayStart);
    return isRestToday ? Math.min(usd, countedUsd) : usd;
  }
  // A session that was under way before the segment was added counts in full, if all of it is today's.
  const durationMs = input.cost.total_duration_ms;
  const beganToday = durationMs !== null && now - durationMs >= dayStart;
  const isFork = [...tally.counters.values()].some(([, , highUsd]) => highUsd === usd);
  return hasSpent && beganToday && !isFork ? 0 : usd;
}

/** This window's running total, if the host sent one. */
export function takeReading(context: Context, tally: Tally, dayStart: number): Reading | null {
  const { input, env, now } = context;
  const usd = input.cost.total_cost_usd;
  if (usd === null || !input.session_id) return null;
  // Each process keeps its own total: a session can be open in two, or be resumed from an older figure.
  const id = `${input.session_id}@${env.CLAUDE_PID ?? ''}`;
  return [id, now, tally.counters.has(id) ? usd : carriedOver(usd, context, tally, dayStart), usd];
}
