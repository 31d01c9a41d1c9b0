/** The records that tell of a session's cost. */
import type { Fields } from '@statusline-kit/core';
import { countOf, fieldsOf, stringOf, timeOf } from '../../records/values';
import type { Kind } from './records';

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

function totalIn(record: Fields): RunningTotal | null {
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

/** A record of the conversation. A fork's copy of one keeps its id and its time. */
export interface Message {
  id: string | null;
  at: number;
  model: string | null;
  cwd: string | null;
  /** `/branch` copied it from another session. */
  isBranched: boolean;
}

function messageIn(record: Fields): Message | null {
  const at = record.cwd || record.message ? timeOf(record.timestamp) : null;
  if (at === null) return null;
  const { id, model } = fieldsOf(record.message);
  return {
    id: stringOf(record.uuid) ?? stringOf(id),
    at,
    model: stringOf(model),
    cwd: stringOf(record.cwd),
    isBranched: Boolean(record.forkedFrom),
  };
}

function kindOf<Value>(mark: string, read: Kind<Value>['read']): Kind<Value> {
  return { mark: Buffer.from(mark), read };
}

/** A search stops at each byte like a mark's first, so no mark begins with a quote. */
export const TOTAL = /* @__PURE__ */ kindOf('-state"', totalIn);
export const MESSAGE = /* @__PURE__ */ kindOf('timestamp"', messageIn);
export const COMPACTION = /* @__PURE__ */ kindOf('_boundary"', (record) =>
  record.subtype === 'compact_boundary' ? messageIn(record) : null,
);
/** The host's own error messages are no replies, and cost nothing. */
export const REPLY = /* @__PURE__ */ kindOf('assistant"', (record) =>
  record.type === 'assistant' && fieldsOf(record.message).model !== '<synthetic>' ? messageIn(record) : null,
);
