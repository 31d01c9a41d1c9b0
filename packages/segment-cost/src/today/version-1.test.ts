import { expect, test } from 'vitest';
import { DAY_MS, slotOf } from './tally';
import { unseenOf } from './unseen';
import { summaryOfVersion1 } from './version-1';

const NOW = Date.UTC(2026, 0, 15, 12);
const OLD = NOW - 5 * DAY_MS;

test('spending that version 1 had dropped is left for the transcript, and what it kept is not', () => {
  const tally = summaryOfVersion1({
    counters: [
      ['old@1', 0, OLD, 4, OLD + 1000],
      ['new@2', 0, NOW, 2, NOW + 1000],
    ],
    spent: [[slotOf(NOW), 2]],
    lostAt: null,
  });
  const claims = [
    ['old', 0, OLD, 4, OLD + 500, 0, 9000],
    ['new', 0, NOW, 2, NOW + 500, 0, 9000],
  ];
  expect(unseenOf(claims, tally).map((claim) => claim.slice(0, 5))).toEqual([claims[0].slice(0, 5)]);
});

test.each([{ spent: [7] }, { spent: [[1, 'x']] }, { counters: [['a']] }])('%j is no summary', (damage) => {
  expect(summaryOfVersion1({ counters: [], spent: [], ...damage })).toBeNull();
});
