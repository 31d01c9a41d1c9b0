/**
 * What no reading can change any more leaves the tally for logs by month, so that the tally stays small. A row
 * that is there twice counts once, so any window may append it, and may be killed before or after.
 */
import type { Store } from '@statusline-kit/core';
import { addRows, type CounterRow, isCounterRow, rowsOf } from './rows';
import { keyOf, listKeys } from './stored';
import { cellsOf, DAY_MS, emptyTally, SLOT_MS, slotOf, type Tally } from './tally';

export const RECENT_MS = 2 * DAY_MS;
/** A resume within this time is told from the counter that it goes on from. */
const KEEP_COUNTERS_MS = 7 * DAY_MS;
/** A year, wherever in its month and in whichever time zone it begins. */
export const KEEP_MS = 367 * DAY_MS;

function monthOf(at: number): number {
  const date = new Date(at);
  return date.getUTCFullYear() * 100 + date.getUTCMonth() + 1;
}

/** Moves the old part of a tally to the archive, and gives the rest. `null` if that could not be saved. */
export function archive(store: Store, tally: Tally, now: number): Tally | null {
  // Whole days leave at once, which takes fewer rows.
  const dayStart = now - (now % DAY_MS);
  const recent = emptyTally();
  const old = new Map<string, Tally>();
  function placeOf(kind: 'spent' | 'counters', at: number): Tally {
    if (at >= dayStart - (kind === 'spent' ? RECENT_MS : KEEP_COUNTERS_MS)) return recent;
    const key = keyOf(kind, monthOf(at));
    const part = old.get(key) ?? emptyTally();
    old.set(key, part);
    return part;
  }
  for (const [id, stretch] of tally.counters) placeOf('counters', stretch[3]).counters.set(id, stretch);
  for (const slot of tally.lost) placeOf('spent', slot * SLOT_MS).lost.add(slot);
  for (const { source, cells } of tally.spent.values())
    for (const [slot, cell] of cells) cellsOf(placeOf('spent', slot * SLOT_MS), source).set(slot, cell);

  for (const [key, { month }] of listKeys(store).archived)
    if (month < monthOf(now - KEEP_MS)) store.delete(key);
  return [...old].every(([key, part]) => store.append(key, rowsOf(part))) ? recent : null;
}

/** Adds a month's log to a tally, and says whether it was whole. */
export function addMonth(tally: Tally, store: Store, key: string): boolean {
  let unreadable = 0;
  const rows = store.entries(key, () => unreadable++);
  return addRows(tally, rows) && unreadable === 0;
}

/** The recent tally, with the archive's spending since `from`. Read the tally first: rows move from it to here. */
export function withArchive(store: Store, recent: Tally, from: number, now: number): Tally {
  const tally = emptyTally();
  for (const [key, { kind, month }] of listKeys(store).archived) {
    if (kind !== 'spent' || month < monthOf(from) || addMonth(tally, store, key)) continue;
    // A line that cannot be read may have been of any day in its month.
    for (let at = from; at < now - RECENT_MS; at += DAY_MS / 2)
      if (monthOf(at) === month) tally.lost.add(slotOf(at));
  }
  addRows(tally, rowsOf(recent));
  return tally;
}

export function archivedCounters(store: Store): CounterRow[] {
  return [...listKeys(store).archived]
    .flatMap(([key, { kind }]) => (kind === 'counters' ? store.entries(key) : []))
    .filter(isCounterRow);
}
