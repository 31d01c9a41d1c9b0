import { expect, test } from 'vitest';
import { defineSegment } from '../index';
import { conformance } from './conformance';

async function failures(definition) {
  const checks = [];
  conformance((name, run) => checks.push({ name, run }), defineSegment({ name: 'it', ...definition })());
  const failed = [];
  for (const { name, run } of checks) await run().catch(() => failed.push(name));
  return failed;
}

test('a sound segment passes', async () => {
  expect(await failures({ load: () => ({ word: '機能' }), render: ({ data }) => data.word })).toEqual([]);
});

test('a segment that draws a missing value fails', async () => {
  const render = ({ input }) => `$${input.cost.total_cost_usd}`;
  expect(await failures({ render })).toEqual(['it copes with empty input']);
});

test('a segment that breaks in a narrow row fails', async () => {
  expect(await failures({ render: ({ width }) => '-'.repeat(width - 10) })).toEqual(['it fits every width']);
});

test('a segment whose data would not survive being saved fails', async () => {
  expect(await failures({ load: () => ({ at: new Date(0) }), render: () => 'x' })).toEqual([
    'it loads data that is JSON',
  ]);
});
