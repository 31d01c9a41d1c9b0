/**
 * The ledger is a chain of short logs. Appending a reading to the newest is the only write that counts, and it
 * needs no lock. When that log is full, any window may save summary `n + 1`, which opens log `n + 1`. A summary
 * leaves out the log just before its own, since a window that has not seen it yet may still append there.
 */
import { isFields, type Store } from '@statusline-kit/core';
import { type Counter, count, emptyTally, pruned, type Reading, type Tally } from './tally';

export interface Ledger {
  tally: Tally;
  /** Counts a reading, and saves it if it is news. Returns false when it could not be saved. */
  record(reading: Reading): boolean;
}

/** Part of every key, so that no version ever writes over another's. */
const VERSION = 1;
const READINGS_PER_LOG = 24;
/** Older links of the chain serve a window that is slow to read, and rebuild a damaged summary. */
const SPARE_GENERATIONS = 4;

const keyOf = (kind: 'log' | 'summary', generation: number): string => `v${VERSION}-${kind}-${generation}`;

function isRow(value: unknown, length: number, firstType: 'string' | 'number'): boolean {
  if (!Array.isArray(value) || value.length !== length) return false;
  return (
    typeof value[0] === firstType &&
    value.every((cell, at) => at === 0 || (cell >= 0 && Number.isFinite(cell)))
  );
}

const isReading = (value: unknown): value is Reading => isRow(value, 5, 'string');
const isCounterRow = (value: unknown): value is [string, ...Counter] => isRow(value, 5, 'string');
const isSpentRow = (value: unknown): value is [number, number] => isRow(value, 2, 'number');

function toSummary({ counters, spent, lostAt }: Tally): unknown {
  return { counters: [...counters].map(([id, counter]) => [id, ...counter]), spent: [...spent], lostAt };
}

function fromSummary(summary: unknown): Tally | null {
  if (!isFields(summary)) return null;
  const { counters, spent, lostAt } = summary;
  if (!Array.isArray(counters) || !counters.every(isCounterRow)) return null;
  if (!Array.isArray(spent) || !spent.every(isSpentRow)) return null;
  return {
    counters: new Map(counters.map(([id, ...counter]) => [id, counter])),
    spent: new Map(spent),
    lostAt: typeof lostAt === 'number' ? lostAt : null,
  };
}

/** The generation of each of the ledger's keys. */
function listGenerations(store: Store): Map<string, number> {
  const generations = new Map<string, number>();
  for (const key of store.keys()) {
    const [, version, generation] = /^v(\d+)-(?:(?:log|summary)-(\d+)$)?/.exec(key) ?? [];
    if (Number(version) > VERSION) {
      throw new Error(
        'The cost ledger is from a newer statusline-kit. Upgrade, then run `statusline install`.',
      );
    }
    if (Number(version) === VERSION && generation) generations.set(key, Number(generation));
  }
  return generations;
}

function readLog(store: Store, generation: number): Reading[] {
  return store.entries(keyOf('log', generation)).filter(isReading);
}

/** The newest summary that can be read, and the first log that it leaves out. */
function readBase(store: Store, oldest: number, newest: number, now: number): [Tally, number] {
  for (let generation = newest; generation > oldest; generation--) {
    const tally = fromSummary(store.get(keyOf('summary', generation)));
    if (tally) return [tally, generation - 1];
  }
  if (oldest === 0) return [emptyTally(), 0];
  const [firstKept] = [...readLog(store, oldest), ...readLog(store, newest)];
  return [{ ...emptyTally(), lostAt: firstKept?.[1] ?? now }, oldest];
}

export function openLedger(store: Store, now: number): Ledger {
  const generations = listGenerations(store);
  const newest = Math.max(0, ...generations.values());
  const oldest = Math.max(Math.min(newest, ...generations.values()), newest - 2 * SPARE_GENERATIONS);
  const [tally, firstLog] = readBase(store, oldest, newest, now);

  for (let generation = firstLog; generation < newest; generation++) {
    for (const reading of readLog(store, generation)) count(tally, reading);
  }
  const open = readLog(store, newest);
  const summary = open.length >= READINGS_PER_LOG ? pruned(tally, now) : null;
  for (const reading of open) count(tally, reading);

  function startNextLog(from: Tally): void {
    if (!store.set(keyOf('summary', newest + 1), toSummary(from))) return;
    for (const [key, generation] of generations)
      if (generation < newest - SPARE_GENERATIONS) store.delete(key);
  }

  return {
    tally,
    record(reading) {
      if (!count(tally, reading)) return true;
      const isSaved = store.append(keyOf('log', newest), [reading]);
      if (summary) startNextLog(summary);
      return isSaved;
    },
  };
}
