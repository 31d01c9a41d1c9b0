import type { Fields } from '@statusline-kit/core';
import { countOf, fieldsOf, stringOf, timeOf } from '../transcript/values';

/** The running total that recent hosts write when they leave a session. A resume or a fork goes on from it. */
export interface RunningTotal {
  usd: number;
  apiMs: number;
  toolMs: number;
  usdByModel: [model: string, usd: number][];
  /** How long the session has been open, which grows even when nothing else does. */
  openMs: number;
  /** When counting began. A fork has its parent's, and `/clear` and `/branch` begin anew. */
  startedAt: number | null;
  /** The host knew no price for one of the models. */
  isUnpriced: boolean;
}

export function totalIn(record: Fields): RunningTotal | null {
  const usd = record.type === 'cost-state' ? countOf(record.totalCostUSD) : null;
  if (usd === null) return null;
  return {
    usd,
    apiMs: countOf(record.totalAPIDuration) ?? 0,
    toolMs: countOf(record.totalToolDuration) ?? 0,
    usdByModel: Object.entries(fieldsOf(record.modelUsage)).map(([model, usage]) => [
      model,
      countOf(fieldsOf(usage).costUSD) ?? 0,
    ]),
    openMs: countOf(record.totalDuration) ?? 0,
    startedAt: countOf(record.startTime),
    isUnpriced: record.hasUnknownModelCost === true,
  };
}

export interface Reply {
  at: number;
  model: string | null;
}

/** A model's reply, which has a cost. The host's own error messages have none. */
export function replyIn(record: Fields): Reply | null {
  if (record.type !== 'assistant') return null;
  const at = timeOf(record.timestamp);
  const model = stringOf(fieldsOf(record.message).model);
  return at === null || model === '<synthetic>' ? null : { at, model };
}
