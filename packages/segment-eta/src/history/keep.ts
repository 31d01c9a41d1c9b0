import { type Context, isFields, type Store } from '@statusline-kit/core';
import { type FinishedTurn, idOf } from '../turn/finished';
import { countOf } from './bins';
import { appendTurns, LENGTHS, logsOf, summarize } from './log';
import { parseLengths } from './summary';

const KEPT = 'kept';
/** Up to here, summarizing costs a refresh less than starting a background process would. */
const SMALL_HISTORY_TURNS = 500;
/** A summary that failed, on a full disk say, is tried again after this long. */
const RETRY_MS = 10 * 60_000;

/** Has the summaries rebuilt in the background, once for each `reason`. True when that is done. */
export function summarizeLater({ cache, store }: Context, reason: string): Promise<boolean> {
  return cache(`summary ${reason}`, { ttlMs: RETRY_MS, fallback: false }, () => summarize(store) !== null);
}

function isSmall(store: Store): boolean {
  const lengths = parseLengths(store.get(LENGTHS), null);
  return lengths ? countOf(lengths.all) < SMALL_HISTORY_TURNS : logsOf(store).length === 0;
}

/**
 * Adds the session's newly finished turns to history. They are appended before they are noted as kept, so a run
 * that is killed in between repeats an entry, which counts once, and never loses one.
 */
export async function keepTurns(
  context: Context,
  turns: readonly FinishedTurn[],
  isBetweenTurns: boolean,
): Promise<void> {
  const labels = turns.map((turn) => `${idOf(turn)}-${turn.calls}`);
  const latest = labels.at(-1);
  if (latest === undefined) return;
  const { store, sessionStore } = context;
  const saved = sessionStore.get(KEPT);
  const kept = isFields(saved) ? saved : {};
  let summarized = kept.summarized === true;
  if (kept.latest !== latest) {
    const isQuick = isSmall(store);
    if (!appendTurns(store, turns.slice(labels.lastIndexOf(String(kept.latest)) + 1))) return;
    summarized = isQuick && summarize(store) !== null;
    sessionStore.set(KEPT, { latest, summarized });
  }
  // A few turns hardly move a large history, so it can wait until Claude is not using the machine.
  if (!summarized && isBetweenTurns && (await summarizeLater(context, latest))) {
    sessionStore.set(KEPT, { latest, summarized: true });
  }
}
