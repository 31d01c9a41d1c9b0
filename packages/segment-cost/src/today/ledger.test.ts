import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openLedger } from './ledger';
import { spentBetween } from './tally';

const NOON = Date.UTC(2026, 0, 15, 12);
const DAY_MS = 86_400_000;

/** A store whose writes can be held back, so that a test decides when each lands, or that it never does. */
function disk() {
  const files = new Map();
  const store = (write = (change) => change()) => ({
    keys: () => [...files.keys()],
    get: (key) => structuredClone(files.get(key)),
    entries: (key) => files.get(key) ?? [],
    set: (key, value) => Boolean(write(() => files.set(key, structuredClone(value)))),
    append: (key, entries) => Boolean(write(() => files.set(key, [...(files.get(key) ?? []), ...entries]))),
    delete: (key) => write(() => files.delete(key)),
  });
  const record = (id, now, usd, write = undefined) =>
    openLedger(store(write), now).record([id, now, usd, usd, now]);
  const open = (now) => openLedger(store(), now).tally;
  return { files, record, open, spent: (now) => spentBetween(open(now), now - DAY_MS, now + DAY_MS) };
}

test('nothing is lost or doubled, however runs overlap, land out of order or are killed', () => {
  const run = fc.record({
    window: fc.nat(5),
    spends: fc.nat(3),
    delay: fc.nat(12),
    writesBeforeKill: fc.constantFrom(0, 1, 2, 3, 99, 99, 99),
  });
  const property = fc.property(fc.array(run, { minLength: 100, maxLength: 500, size: 'max' }), (runs) => {
    const { record, spent } = disk();
    const totals = [0, 0, 0, 0, 0, 0];
    const recordAll = (now) => totals.map((usd, window) => record(`w${window}`, now, usd));
    const due = Array.from({ length: runs.length + 13 }, () => []);
    recordAll(NOON);
    for (const [tick, landing] of due.entries()) {
      if (tick < runs.length) {
        const { window, spends, delay, writesBeforeKill } = runs[tick];
        const writes = [];
        totals[window] += spends;
        record(`w${window}`, NOON + tick * 100, totals[window], (write) => writes.push(write));
        due[tick + delay].push(...writes.slice(0, writesBeforeKill));
      }
      for (const write of landing) write();
    }
    recordAll(NOON + 60_000);
    expect(spent(NOON)).toBe(totals.reduce((a, b) => a + b));
  });
  fc.assert(property, { seed: 6, numRuns: 40 });
});

test('a first reading that lands second still counts', () => {
  const { record, spent } = disk();
  record('a', NOON + 400, 2);
  record('a', NOON, 0);
  expect(spent(NOON)).toBe(2);
});

test('it stays small through years of use', () => {
  const { record, files, spent } = disk();
  let now = NOON;
  for (let day = 0; day < 1000; day++) {
    now = NOON + day * DAY_MS;
    for (let step = 0; step <= 5; step++) record(`session-${day}`, now + step * 600_000, step);
  }
  expect(spent(now + DAY_MS - 1)).toBe(5);
  expect(files.size).toBeLessThan(21);
  expect(JSON.stringify([...files]).length).toBeLessThan(20_000);
});

test('a damaged summary is rebuilt from the one before it', () => {
  const { record, files, open, spent } = disk();
  for (let step = 0; step <= 300; step++) record('a', NOON + step, step);
  const newest = [...files.keys()].findLast((key) => key.includes('summary'));
  files.set(newest, { counters: [['a', 'x']], spent: [] });
  expect(spent(NOON)).toBe(300);
  expect(open(NOON).lostAt).toBeNull();
});

test('a reading that cannot be saved is reported', () => {
  expect(disk().record('a', NOON, 1, () => false)).toBe(false);
});
