import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { segmentStore } from '@statusline-kit/core/state';
import { expect, onTestFinished, test } from 'vitest';
import { learn } from './learn';
import { appendTurns, LENGTHS, loadTurns, summarize } from './log';

const HOUR = 3_600_000;

function scratchStore() {
  const state = mkdtempSync(join(tmpdir(), 'eta-'));
  onTestFinished(() => rmSync(state, { recursive: true, force: true }));
  return segmentStore(state, 'eta');
}

function turn(index, more = {}) {
  return {
    startedAt: index * HOUR,
    mark: 1,
    workS: 1 + ((index * 37) % 3000),
    calls: 3,
    shortGapsS: 30,
    skill: null,
    ...more,
  };
}

test('a turn counts once, and its copy with the most calls wins', () => {
  const store = scratchStore();
  for (const calls of [3, 9, 3]) appendTurns(store, [turn(1, { calls })]);
  expect([...loadTurns(store).values()]).toEqual([turn(1, { calls: 9 })]);
});

test('damaged entries are passed over, and a newer format is left alone', () => {
  const store = scratchStore();
  appendTurns(store, [turn(1)]);
  store.append('turns-v1-197001', [null, 'text', [1, 2], [1, 2, -3, 4, 5]]);
  store.append('turns-v2-197001', [{ newer: true }]);
  expect(summarize(store)).toBe(1);
  expect(store.entries('turns-v2-197001')).toEqual([{ newer: true }]);
});

test('the oldest months go once 20,000 later turns are kept, and the summary stays small', () => {
  const store = scratchStore();
  appendTurns(
    store,
    Array.from({ length: 22_000 }, (_, index) => turn(index, { skill: `skill-${index % 101}` })),
  );
  expect(summarize(store)).toBeGreaterThanOrEqual(20_000);
  expect(store.keys()).not.toContain('turns-v1-197001');
  expect(JSON.stringify(store.get(LENGTHS)).length).toBeLessThan(8000);
});

test('learning that is stopped goes on from the next transcript', async () => {
  const store = scratchStore();
  const opened = [];
  const sources = ['a', 'b', 'c'].map((stamp) => ({ stamp, bytes: 0, session: () => opened.push(stamp) }));
  await expect(learn(store, sources, () => Promise.reject(new Error('Stopped')))).rejects.toThrow('Stopped');
  expect(await learn(store, sources, async () => {})).toMatchObject({ read: 2 });
  expect(opened).toEqual(['a', 'b', 'c']);
});
