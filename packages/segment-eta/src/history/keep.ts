import { type Context, isFields, type Store } from '@statusline-kit/core';
import { countOf } from './bins';
import { historyIn } from './hosts';
import { append, JOBS, logsOf, type Series, TURNS } from './log';
import type { Finished } from './read';
import { LENGTHS, SMALL_HISTORY_TURNS, summarize } from './summarize';
import { parseLengths } from './summary';

const KEPT = 'kept';
/** A summary that failed, on a full disk say, is tried again after this long. */
const RETRY_MS = 10 * 60_000;

/** Has the summaries rebuilt after the frame, once for each `reason`. True when that is done. */
export function summarizeLater({ cache, store, host }: Context, reason: string): Promise<boolean> {
  return cache(
    `summary ${reason}`,
    { ttlMs: RETRY_MS, fallback: false },
    () => summarize(historyIn(store, host.name)) !== null,
  );
}

function isSmall(store: Store): boolean {
  const lengths = parseLengths(store.get(LENGTHS), null);
  return lengths ? countOf(lengths.all) < SMALL_HISTORY_TURNS : logsOf(store, TURNS).length === 0;
}

function labelOf<T extends { startedAt: number }>(series: Series<T>, item: T | undefined): string | null {
  return item ? `${series.idOf(item)}-${series.reach(item)}` : null;
}

function appendAfter<T extends { startedAt: number }>(
  store: Store,
  series: Series<T>,
  items: readonly T[],
  label: unknown,
): boolean {
  return append(
    store,
    series,
    items.slice(items.findLastIndex((item) => labelOf(series, item) === label) + 1),
  );
}

/**
 * Adds the session's newly finished turns and jobs to history. They are appended before they are noted as kept,
 * so a run that is killed in between repeats an entry, which counts once, and never loses one.
 */
export async function keep(
  context: Context,
  { turns, jobs }: Finished,
  isBetweenTurns: boolean,
): Promise<void> {
  const latest = labelOf(TURNS, turns.at(-1));
  if (latest === null) return;
  const { sessionStore, host } = context;
  const store = historyIn(context.store, host.name);
  const saved = sessionStore.get(KEPT);
  const kept = isFields(saved) ? saved : {};
  const latestJob = labelOf(JOBS, jobs.at(-1)) ?? kept.latestJob;
  let summarized = kept.summarized === true;
  if (kept.latest !== latest || kept.latestJob !== latestJob) {
    const isQuick = isSmall(store);
    if (!appendAfter(store, TURNS, turns, kept.latest) || !appendAfter(store, JOBS, jobs, kept.latestJob))
      return;
    summarized = isQuick && summarize(store) !== null;
    sessionStore.set(KEPT, { latest, latestJob, summarized });
  }
  // A few turns hardly move a large history, so it can wait until Claude is not using the machine.
  if (!summarized && isBetweenTurns && (await summarizeLater(context, `${latest} ${latestJob}`))) {
    sessionStore.set(KEPT, { latest, latestJob, summarized: true });
  }
}
