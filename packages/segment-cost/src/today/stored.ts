/** The ledger's keys, and what each holds. Anything read from them may be damaged. */
import { isFields, type Store } from '@statusline-kit/core';
import type { Counter, Reading, Tally } from './tally';

/** Part of every key, so that no version ever writes over another's. */
const VERSION = 1;
const KINDS = ['log', 'copy', 'summary'] as const;

type Kind = (typeof KINDS)[number];

export interface Keys {
  known: Map<string, { kind: Kind; generation: number }>;
  /** Written by a later version. */
  newer: string[];
}

/** A log's readings. */
export interface Log {
  readings: Reading[];
  /** When it was found that some are gone for good. */
  lostAt: number | null;
}

export const keyOf = (kind: Kind, generation: number): string => `v${VERSION}-${kind}-${generation}`;

/** Holds the reading that was saved last, so that one small read tells whether the ledger has changed. */
export const LATEST_KEY = `v${VERSION}-latest`;

export function listKeys(store: Store): Keys {
  const keys: Keys = { known: new Map(), newer: [] };
  for (const key of store.keys()) {
    const [, version, name, generation] = /^v(\d+)-(?:([a-z]+)-(\d+)$)?/.exec(key) ?? [];
    const kind = KINDS.find((known) => known === name);
    if (Number(version) > VERSION) keys.newer.push(key);
    else if (Number(version) === VERSION && kind)
      keys.known.set(key, { kind, generation: Number(generation) });
  }
  return keys;
}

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
const timeIn = (value: unknown): number | null => (typeof value === 'number' ? value : null);

export function writeSummary(store: Store, generation: number, { counters, spent, lostAt }: Tally): boolean {
  return store.set(keyOf('summary', generation), {
    counters: [...counters].map(([id, counter]) => [id, ...counter]),
    spent: [...spent],
    lostAt,
  });
}

export function readSummary(store: Store, generation: number): Tally | null {
  const summary = store.get(keyOf('summary', generation));
  if (!isFields(summary)) return null;
  const { counters, spent, lostAt } = summary;
  if (!Array.isArray(counters) || !counters.every(isCounterRow)) return null;
  if (!Array.isArray(spent) || !spent.every(isSpentRow)) return null;
  return {
    counters: new Map(counters.map(([id, ...counter]) => [id, counter])),
    spent: new Map(spent),
    lostAt: timeIn(lostAt),
  };
}

export function readCopy(store: Store, generation: number): Log | null {
  const copy = store.get(keyOf('copy', generation));
  if (!isFields(copy) || !Array.isArray(copy.readings) || !copy.readings.every(isReading)) return null;
  return { readings: copy.readings, lostAt: timeIn(copy.lostAt) };
}

/** A log that was cut between two lines passes for whole: only its copy can tell. */
export function readLines(store: Store, generation: number): { readings: Reading[]; isWhole: boolean } {
  let unreadable = 0;
  const entries = store.entries(keyOf('log', generation), () => unreadable++);
  const readings = entries.filter(isReading);
  return { readings, isWhole: unreadable === 0 && readings.length === entries.length };
}

/** The readings of `some` that `others` lacks. */
export function missingFrom(others: readonly Reading[], some: readonly Reading[]): Reading[] {
  return some.filter(
    ([id, at, usd]) => !others.some((other) => other[1] === at && other[2] === usd && other[0] === id),
  );
}
