import { conformance, draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { clock } from './clock';

const at = (hour) => new Date(2026, 0, 15, hour, 5, 9).getTime();

conformance(test, clock());

test.each([
  [9, {}, '09:05'],
  [14, { seconds: true }, '14:05:09'],
  [0, { hour12: true }, '12:05 AM'],
  [12, { hour12: true }, '12:05 PM'],
])('shows hour %i with %o as %s', async (hour, options, shown) => {
  expect((await draw(clock(options), { now: at(hour) })).text).toBe(shown);
});

test('puts the half of the day first in Korean', async () => {
  const drawn = await draw(clock({ hour12: true }), { now: at(14), config: { locale: 'ko' } });
  expect(drawn.text).toBe('오후 2:05');
});
