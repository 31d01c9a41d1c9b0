import type { Store } from '@statusline-kit/core';
import { addTurn, appendTurns, loadTurns, summarize } from './log';
import { type Session, turnsOf } from './read';

/** A log of the stamps of the transcripts that have been read. */
const LEARNED = 'learned-v1';

/** One transcript. */
export interface Source {
  /** Changes whenever the file does, and gives nothing of its name away. */
  stamp: string;
  bytes: number;
  session: Session;
}

export interface Learned {
  /** Transcripts that were new or had changed. */
  read: number;
  added: number;
  total: number;
}

/**
 * Adds the finished turns of every transcript that has not been read yet. Each is noted once its turns are safe,
 * so a run that is stopped goes on from there. `null` means that the store could not be written.
 */
export async function learn(
  store: Store,
  sources: readonly Source[],
  onRead: (source: Source) => Promise<void>,
): Promise<Learned | null> {
  const noted = new Set(store.entries(LEARNED));
  const known = loadTurns(store);
  const before = known.size;
  let read = 0;
  for (const source of sources) {
    if (!noted.has(source.stamp)) {
      const news = turnsOf(source.session).filter((turn) => addTurn(known, turn));
      if (!appendTurns(store, news) || !store.append(LEARNED, [source.stamp])) return null;
      read++;
    }
    await onRead(source);
  }
  const total = summarize(store);
  // Stamps of files that have since changed or gone would pile up. Losing the rest to a kill costs only time.
  if (noted.size > 2 * sources.length) {
    store.delete(LEARNED);
    store.append(
      LEARNED,
      sources.map((source) => source.stamp),
    );
  }
  return total === null ? null : { read, added: known.size - before, total };
}

/** Empties the store. Returns the number of turns that it held, or `null` if something could not be removed. */
export function forget(store: Store): number | null {
  const turns = loadTurns(store).size;
  for (const key of store.keys()) store.delete(key);
  return store.keys().length === 0 ? turns : null;
}
