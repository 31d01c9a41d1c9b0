import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openCounters, spendingSince } from './history';
import { openLedger } from './ledger';
import { totalOf } from './spending';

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
  const total = (from, now) => totalOf(spendingSince(store(), from, now), from);
  return { files, store, record, open, total, spent: (now) => total(now - DAY_MS / 2, now).usd };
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

/** A session a day, which spends $5. Gives the last day's noon. */
function work({ record }, days) {
  for (let day = 0; day < days; day++)
    for (let step = 0; step <= 5; step++)
      record(`session-${day}`, NOON + day * DAY_MS + step * 600_000, step);
  return NOON + (days - 1) * DAY_MS;
}

test('it keeps a year, and stops growing there', () => {
  const ledger = disk();
  const now = work(ledger, 1000);
  expect(ledger.total(now - 365 * DAY_MS, now)).toEqual({ usd: 366 * 5, accuracy: 'exact' });
  expect(ledger.files.size).toBeLessThan(50);
  expect(JSON.stringify([...ledger.files]).length).toBeLessThan(120_000);
});

test('what was archived by a window that was killed before its summary counts once', () => {
  const ledger = disk();
  const set = ledger.files.set.bind(ledger.files);
  let summaries = 0;
  ledger.files.set = (key, value) => (key.includes('summary') && summaries++ % 3 < 2) || set(key, value);
  const now = work(ledger, 60);
  expect(ledger.total(NOON, now).usd).toBe(300);
});

test('a transcript adds nothing to a session whose counter has been archived', () => {
  const ledger = disk();
  const now = work(ledger, 60);
  const { takeClaims } = openCounters(ledger.store(), now);
  expect(ledger.open(now).counters.has('session-0')).toBe(false);
  expect(takeClaims([['session-0', 0, NOON, 5, NOON + 3_600_000]])).toEqual([]);
});

test('a month with a damaged row is a lower bound', () => {
  const ledger = disk();
  const now = work(ledger, 60);
  ledger.files.get('v2-spent-202601')[0] = ['cut'];
  expect(ledger.total(NOON, now)).toEqual({ usd: 295, accuracy: 'at-least' });
  expect(ledger.total(now - 30 * DAY_MS, now).accuracy).toBe('exact');
});

test('a damaged summary is rebuilt from the one before it', () => {
  const { record, files, open, spent } = disk();
  for (let step = 0; step <= 300; step++) record('a', NOON + step, step);
  const newest = [...files.keys()].findLast((key) => key.includes('summary'));
  files.set(newest, { counters: [['a', 'x']], spent: [] });
  expect(spent(NOON)).toBe(300);
  expect(open(NOON).lost.size).toBe(0);
});

test('a reading that cannot be saved is reported', () => {
  expect(disk().record('a', NOON, 1, () => false)).toBe(false);
});
