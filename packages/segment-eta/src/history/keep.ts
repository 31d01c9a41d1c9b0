import { type Context, isFields } from '@statusline-kit/core';
import { type FinishedTurn, idOf } from '../turn/finished';
import { appendTurns, summarize } from './log';

const KEPT = 'kept';
/** A summary that failed, on a full disk say, is tried again after this long. */
const RETRY_MS = 10 * 60_000;

/** Has the summaries rebuilt in the background, once for each `reason`. True when that is done. */
export function summarizeLater({ cache, store }: Context, reason: string): Promise<boolean> {
  return cache(`summary ${reason}`, { ttlMs: RETRY_MS, fallback: false }, () => summarize(store) !== null);
}

/**
 * Adds the session's newly finished turns to history. They are appended before they are noted as kept, so a run
 * that is killed in between repeats an entry, which counts once, and never loses one.
 */
export async function keepTurns(context: Context, turns: readonly FinishedTurn[]): Promise<void> {
  const labels = turns.map((turn) => `${idOf(turn)}-${turn.calls}`);
  const latest = labels.at(-1);
  if (latest === undefined) return;
  const { store, sessionStore } = context;
  const saved = sessionStore.get(KEPT);
  const kept = isFields(saved) ? saved : {};
  const isAppended = kept.latest === latest;
  if (isAppended && kept.summarized === true) return;
  if (!isAppended && !appendTurns(store, turns.slice(labels.lastIndexOf(String(kept.latest)) + 1))) return;
  sessionStore.set(KEPT, { latest, summarized: await summarizeLater(context, latest) });
}
