/**
 * The ledger is a chain of short logs. Appending a reading to the newest is the only write that counts, and it
 * needs no lock. When that log is full, any window may save summary `n + 1`, which opens log `n + 1`. A summary
 * leaves out the log just before its own, since a window that has not seen it yet may still append there.
 * Each log also has a copy, which is replaced whole, to put back what damage takes from the log.
 */
import type { Store } from '@statusline-kit/core';
import {
  keyOf,
  LATEST_KEY,
  type Log,
  listKeys,
  missingFrom,
  readCopy,
  readLines,
  readSummary,
  writeSummary,
} from './stored';
import { count, emptyTally, pruned, type Reading, type Tally } from './tally';

export interface Ledger {
  tally: Tally;
  /**
   * Counts a reading, and saves it if it is news. Returns false when it could not be saved.
   *
   * @param isIncomplete Some of today's spending came before it, and cannot be counted.
   */
  record(reading: Reading, isIncomplete: boolean): boolean;
}

const READINGS_PER_LOG = 24;
/** Older links of the chain serve a window that is slow to read, and rebuild a damaged summary. */
const SPARE_GENERATIONS = 4;

function countLog(tally: Tally, { readings, lostAt }: Log): void {
  for (const reading of readings) count(tally, reading);
  if (lostAt !== null) tally.lostAt = Math.max(lostAt, tally.lostAt ?? 0);
}

export function openLedger(store: Store, now: number): Ledger {
  const { known, newer } = listKeys(store);
  if (newer.length > 0) {
    throw new Error(
      'The cost ledger is from a newer statusline-kit. Upgrade, then run `statusline install`.',
    );
  }
  const generations = [...known.values()].map(({ generation }) => generation);
  const newest = Math.max(0, ...generations);
  const oldest = Math.max(Math.min(newest, ...generations), newest - 2 * SPARE_GENERATIONS);

  function readLog(generation: number): Log {
    const copy = readCopy(store, generation);
    const { readings, isWhole } = readLines(store, generation);
    if (copy) return { ...copy, readings: [...copy.readings, ...missingFrom(copy.readings, readings)] };
    // What damaged the copy may also have cut the log between two lines.
    const isLost = !isWhole || known.has(keyOf('copy', generation));
    const log = { readings, lostAt: isLost ? now : null };
    if (isLost || readings.length > 0) store.set(keyOf('copy', generation), log);
    return log;
  }

  /** The newest summary that can be read, and the first log that it leaves out. */
  function readBase(): [Tally, number] {
    for (let generation = newest; generation > oldest; generation--) {
      const summary = readSummary(store, generation);
      if (summary) return [summary, generation - 1];
    }
    if (oldest === 0) return [emptyTally(), 0];
    const [firstKept] = [oldest, newest].flatMap((generation) => readLines(store, generation).readings);
    return [{ ...emptyTally(), lostAt: firstKept?.[1] ?? now }, oldest];
  }

  function startNextLog(from: Tally): void {
    if (!writeSummary(store, newest + 1, from)) return;
    for (const [key, { generation }] of known) if (generation < newest - SPARE_GENERATIONS) store.delete(key);
  }

  const [tally, firstLog] = readBase();
  for (let generation = firstLog; generation < newest; generation++) countLog(tally, readLog(generation));
  const open = readLog(newest);
  const summary = open.readings.length >= READINGS_PER_LOG ? pruned(tally, now) : null;
  countLog(tally, open);

  return {
    tally,
    record(reading, isIncomplete) {
      if (!count(tally, reading)) return true;
      if (isIncomplete) tally.lostAt = now;
      if (!store.append(keyOf('log', newest), [reading])) return false;
      store.set(keyOf('copy', newest), {
        readings: [...open.readings, reading],
        lostAt: isIncomplete ? now : open.lostAt,
      });
      store.set(LATEST_KEY, reading);
      if (summary) startNextLog(summary);
      return true;
    },
  };
}
