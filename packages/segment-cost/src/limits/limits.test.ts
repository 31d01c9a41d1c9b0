import { clock } from '@statusline-kit/segment-basic';
import { conformance, draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { limits } from './limits';

const now = new Date(2026, 0, 15, 12).getTime();
const window = (used_percentage, hoursLeft) => ({
  used_percentage,
  resets_at: now / 1000 + hoursLeft * 3600,
});
const plan = { seven_day: window(41, 76), five_hour: window(23.5, 2.5) };
const show = async (rate_limits, options = { cells: 0 }, scenario = {}) =>
  (await draw(limits(options), { now, input: { rate_limits }, ...scenario })).text;

conformance(test, limits(), { now, input: { rate_limits: plan } });

test('shows each window with a bar and the time to its reset, the shortest first', async () => {
  expect(await show(plan, {})).toBe('5h ▰▱▱▱▱ 24% ↻ 2h 30m  7d ▰▰▱▱▱ 41% ↻ 3d 4h');
});

test('shrinks to the figures, then to the fullest window', async () => {
  expect(await show(plan, {}, { width: 36 })).toBe('5h 24% ↻ 2h 30m  7d 41% ↻ 3d 4h');
  expect(await show(plan, {}, { width: 20 })).toBe('5h 24%  7d 41%');
  expect(await show(plan, {}, { width: 10 })).toBe('7d 41%');
});

test('names windows that it has never heard of', async () => {
  const windows = { burst_pool: { used_percentage: 5 }, thirty_day_opus: { used_percentage: 9 } };
  expect(await show(windows)).toBe('30d opus 9%   burst pool 5%');
});

test('shows the dollars of a spend limit', async () => {
  expect(await show({ spend_limit: { used_usd: 12.5, limit_usd: 50 } })).toBe('spend 25% $12.50/$50.00');
});

test('warns when the pace so far would run out before the reset', async () => {
  expect(await show({ five_hour: window(60, 3) })).toBe('5h 60% ↻ 3h ▲ out in 1h 20m');
  expect(await show({ five_hour: window(60, 3) }, { cells: 0, pace: false })).toBe('5h 60% ↻ 3h');
});

test('makes no forecast from the first request of a window, or at the limit', async () => {
  expect(await show({ five_hour: window(6, 4.75) })).toBe('5h 6% ↻ 4h 45m');
  expect(await show({ five_hour: window(100, 1) })).toBe('5h 100% ↻ 1h');
});

test('says 100% only at the limit', async () => {
  expect(await show({ five_hour: { used_percentage: 99.7 } })).toBe('5h 99%');
});

test('leaves out a window that has reset, and a reset that is impossibly far', async () => {
  expect(await show({ five_hour: window(97, -1), seven_day: window(41, 900) })).toBe('7d 41%');
});

test('can pick windows, and show the reset as a time of day', async () => {
  expect(await show(plan, { cells: 0, windows: ['five_hour'], reset: 'clock' })).toBe('5h 24% ↻ 14:30');
  expect(await show(plan, { cells: 0, windows: ['5h'], reset: 'none' })).toBe('5h 24%');
});

test('has Korean labels', async () => {
  expect(await show(plan, { cells: 0, reset: 'none' }, { config: { locale: 'ko' } })).toBe(
    '5시간 24%  7일 41%',
  );
});

test.each([null, {}, { five_hour: { used_percentage: 'lots' } }])(
  'takes no room for %j',
  async (rate_limits) => {
    expect((await draw(limits(), { input: { rate_limits } })).status).toBe('empty');
  },
);

test('its data has the figures of the fullest window that is not over', async () => {
  const rate_limits = {
    five_hour: { used_percentage: 40, resets_at: 7200 },
    seven_day: { used_percentage: 90, resets_at: 1 },
  };
  expect((await draw(limits(), { now: 3_600_000, input: { rate_limits } })).data).toMatchObject({
    percent: 40,
    leftPercent: 60,
    remainingS: 3600,
    elapsedS: 14_400,
    elapsedPercent: 80,
  });
});

test("a reset on another day names the day, in the line's one way of writing times", async () => {
  const evening = new Date(2026, 0, 15, 19).getTime();
  const rate_limits = { seven_day: { used_percentage: 5, resets_at: evening / 1000 + 21 * 3600 } };
  const lineOf = async (...more) =>
    (
      await draw(
        { lines: [[limits({ cells: 0, reset: 'clock' }), more]] },
        { now: evening, input: { rate_limits } },
      )
    ).lines[0];
  expect(await lineOf()).toBe('7d 5% ↻ Fri 16:00');
  expect(await lineOf(clock({ hour12: true }))).toBe('7d 5% ↻ Fri 4:00 PM · 7:00 PM');
});
