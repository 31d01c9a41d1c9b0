import type { Store } from '@statusline-kit/core';
import { countOf } from './bins';
import { allHistories, withoutHost } from './hosts';
import { JOBS, readAll, TURNS } from './log';
import { accountedFor, readNotes } from './notes';
import { type Counts, countHistory, LENGTHS } from './summarize';
import { parseLengths } from './summary';

const FORMAT = 1;

/** Whether a key belongs to a later format of the history, which this version neither reads nor writes. */
export function isNewerKey(key: string): boolean {
  return Number(/-v(\d+)(?:-|$)/.exec(key)?.[1]) > FORMAT;
}

/** Whether a line of the log under `key` says what such a line should. */
export function isSoundEntry(key: string, entry: unknown): boolean {
  const series = [TURNS, JOBS].find(({ prefix }) => withoutHost(key).startsWith(prefix));
  return !series || (Array.isArray(entry) && series.fromEntry(entry) !== null);
}

/** The least number of turns that history once held and has lost. A log that is cut at a line's end looks whole. */
export function countLostTurns(store: Store): number {
  const turns = readAll(store, TURNS);
  const hasTurn = accountedFor(turns, TURNS.cap);
  const noted = new Set(readNotes(store).flatMap((note) => note[1].filter((start) => !hasTurn(start))));
  const summarized = countOf(parseLengths(store.get(LENGTHS), null)?.all ?? []);
  return Math.max(noted.size, summarized - turns.size);
}

export interface Forgotten extends Counts {
  /** The keys of a later format that went too. What they held is unknown. */
  newer: string[];
}

/** Empties the store of every host's history, and says what it held. `null` if something could not be removed. */
export function forget(store: Store): Forgotten | null {
  const counts = allHistories(store).map(countHistory);
  const total = (kind: keyof Counts): number => counts.reduce((sum, each) => sum + each[kind], 0);
  const held = { turns: total('turns'), jobs: total('jobs'), newer: store.keys().filter(isNewerKey) };
  for (const key of store.keys()) store.delete(key);
  return store.keys().length === 0 ? held : null;
}
