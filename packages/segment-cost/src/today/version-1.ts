/** Version 1 has the same chain of logs. Only its summaries differ: they do not say whose spending they hold. */
import { isFields } from '@statusline-kit/core';
import { addRows } from './rows';
import { DAY_MS, emptyTally, SLOT_MS, slotOf, type Tally } from './tally';

const KEPT_SPENDING_MS = 2 * DAY_MS;

export function summaryOfVersion1(summary: unknown): Tally | null {
  if (!isFields(summary) || !Array.isArray(summary.counters) || !Array.isArray(summary.spent)) return null;
  const cells = summary.spent.map((cell) => (Array.isArray(cell) ? [...cell, 0] : cell));
  const lost = typeof summary.lostAt === 'number' ? [slotOf(summary.lostAt)] : [];
  const tally = emptyTally();
  if (!addRows(tally, [...summary.counters, [null, null, null, cells], ...lost])) return null;

  // It kept a counter for longer than its spending, which then is left for the session's transcript to supply.
  const latestAt = Math.max(...[...tally.counters.values()].map(([, , , highAt]) => highAt));
  const wholeSince = Math.min(latestAt - KEPT_SPENDING_MS, ...cells.map(([slot]) => slot * SLOT_MS));
  for (const [id, [, lowAt, highUsd, highAt]] of tally.counters) {
    if (highAt < wholeSince) tally.counters.set(id, [highUsd, highAt, highUsd, highAt]);
    else if (lowAt < wholeSince) tally.lost.add(slotOf(lowAt));
  }
  return tally;
}
