/**
 * The ledger is a chain of short logs. Appending a reading to the newest is the only write that counts, and it
 * needs no lock. When that log is full, any window may save summary `n + 1`, which opens log `n + 1`. A summary
 * leaves out the log just before its own, since a window that has not seen it yet may still append there.
 * Each log also has a copy, which is replaced whole, to put back what damage takes from the log.
 *
 * The chain starts from where version 1's ends. That version stops writing once it sees a key of this one.
 */
import type { Store } from '@statusline-kit/core';
import { archive, RECENT_MS } from './archive';
import { rowsOf } from './rows';
import {
  type Keys,
  keyOf,
  LATEST_KEY,
  type Log,
  listKeys,
  missingFrom,
  readCopy,
  readLines,
  readSummary,
  VERSION,
} from './stored';
import { count, DAY_MS, emptyTally, type Reading, slotOf, type Tally } from './tally';

export interface Ledger {
  /** The last two days at least. The archive has the rest. */
  tally: Tally;
  /**
   * Counts a reading, and saves it if it is news. Returns false when it could not be saved.
   *
   * @param isIncomplete Some of today's spending came before it, and cannot be counted.
   */
  record(reading: Reading, isIncomplete: boolean): boolean;
}

/** A chain's newest log, and the tally of all before it. */
interface Chain {
  tally: Tally;
  newest: number;
  open: Log;
}

const READINGS_PER_LOG = 24;
/** Older links of the chain serve a window that is slow to read, and rebuild a damaged summary. */
const SPARE_GENERATIONS = 4;

function countLog(tally: Tally, { readings, lostAt }: Log): Tally {
  for (const reading of readings) count(tally, reading);
  if (lostAt !== null) tally.lost.add(slotOf(lostAt));
  return tally;
}

function readChain(store: Store, links: Keys['links'], version: number, now: number): Chain {
  const generations = [...links.values()].flatMap((link) =>
    link.version === version ? link.generation : [],
  );
  const newest = Math.max(0, ...generations);
  const oldest = Math.max(Math.min(newest, ...generations), newest - 2 * SPARE_GENERATIONS);

  function readLog(generation: number): Log {
    const copy = readCopy(store, { version, generation });
    const { readings, isWhole } = readLines(store, { version, generation });
    if (copy) return { ...copy, readings: [...copy.readings, ...missingFrom(copy.readings, readings)] };
    // What damaged the copy may also have cut the log between two lines.
    const isLost = !isWhole || links.has(keyOf('copy', generation, version));
    const log = { readings, lostAt: isLost ? now : null };
    if (isLost || readings.length > 0) store.set(keyOf('copy', generation, version), log);
    return log;
  }

  function readStart(): Tally {
    if (![...links.values()].some((link) => link.version < version)) return emptyTally();
    const earlier = readChain(store, links, version - 1, now);
    return countLog(earlier.tally, earlier.open);
  }

  /** The newest summary that can be read, and the first log that it leaves out. */
  function readBase(): [Tally, number] {
    for (let generation = newest; generation > oldest; generation--) {
      const summary = readSummary(store, { version, generation });
      if (summary) return [summary, generation - 1];
    }
    if (oldest === 0) return [readStart(), 0];
    const [firstKept] = [oldest, newest].flatMap(
      (generation) => readLines(store, { version, generation }).readings,
    );
    const tally = emptyTally();
    for (let ago = 0; ago <= RECENT_MS; ago += DAY_MS) tally.lost.add(slotOf((firstKept?.[1] ?? now) - ago));
    return [tally, oldest];
  }

  const [tally, firstLog] = readBase();
  for (let generation = firstLog; generation < newest; generation++) countLog(tally, readLog(generation));
  return { tally, newest, open: readLog(newest) };
}

export function openLedger(store: Store, now: number): Ledger {
  const { links, newer } = listKeys(store);
  if (newer.length > 0) {
    throw new Error(
      'The cost ledger is from a newer statusline-kit. Upgrade, then run `statusline install`.',
    );
  }
  const { tally, newest, open } = readChain(store, links, VERSION, now);
  const summary = open.readings.length >= READINGS_PER_LOG ? structuredClone(tally) : null;
  countLog(tally, open);

  function startNextLog(from: Tally): void {
    const recent = archive(store, from, now);
    if (!recent || !store.set(keyOf('summary', newest + 1), rowsOf(recent))) return;
    for (const [key, { version, generation }] of links)
      if ((version < VERSION ? 0 : generation) < newest - SPARE_GENERATIONS) store.delete(key);
  }

  return {
    tally,
    record(reading, isIncomplete) {
      if (!count(tally, reading)) return true;
      if (isIncomplete) tally.lost.add(slotOf(now));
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
