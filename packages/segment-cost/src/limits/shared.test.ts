import { draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { limits } from './limits';

const START = Date.UTC(2026, 0, 15, 12);
const HOUR_MS = 3_600_000;
const figure = (used_percentage, hours = 2) => ({
  used_percentage,
  resets_at: (START + hours * HOUR_MS) / 1000,
});
const plan = (...given) => ({ five_hour: figure(...given) });

/** Draws the limits in any of one profile's sessions. */
function profile() {
  const home = scratch();
  const segment = limits({ cells: 0, reset: 'none', pace: false });
  return async (session_id, rate_limits, hours = 0, { env, usd = 1 } = {}) => {
    const input = { session_id, rate_limits, cost: { total_cost_usd: usd } };
    return (await draw(segment, { home, now: START + hours * HOUR_MS, input, env })).text;
  };
}

test("an idle window shows another's newer figure, and does not bring its own back", async () => {
  const show = profile();
  expect(await show('idle', plan(20))).toBe('5h 20%');
  expect(await show('busy', plan(45))).toBe('5h 45%');
  expect(await show('idle', plan(20))).toBe('5h 45%');
  expect(await show('just seen', plan(30))).toBe('5h 45%');
  expect(await show('busy', plan(45))).toBe('5h 45%');
});

test('a figure that has just come wins even when it is lower, as after a change of plan', async () => {
  const show = profile();
  await show('idle', plan(80));
  await show('busy', plan(80));
  expect(await show('busy', plan(16))).toBe('5h 16%');
  expect(await show('idle', plan(80))).toBe('5h 16%');
});

test('a new period takes the place of one that is over, and never the other way round', async () => {
  const show = profile();
  const week = { seven_day: figure(40, 99) };
  await show('idle', { ...plan(90), ...week });
  expect(await show('idle', { ...plan(90), ...week }, 3)).toBe('7d 40%');
  expect(await show('busy', { ...plan(5, 8), ...week }, 3)).toBe('5h 5%   7d 40%');
  expect(await show('idle', { ...plan(90), ...week }, 3)).toBe('5h 5%   7d 40%');
  expect(await show('idle', week, 3)).toBe('5h 5%   7d 40%');
});

test('a window on an API key or a gateway shows nothing of the plan', async () => {
  const show = profile();
  await show('plan', plan(45));
  expect(await show('key', {})).toBe('');
  expect(await show('gateway', { spend_limit: figure(10) })).toBe('spend 10%');
  expect(await show('plan', plan(45))).toBe('5h 45%');
});

test('windows whose periods differ are on different accounts, and share nothing', async () => {
  const show = profile();
  const first = { ...plan(97, 1), seven_day: figure(80, 99) };
  const second = { ...plan(3, 4.9), seven_day: figure(10, 99) };
  for (const _ of [1, 2]) {
    expect(await show('first', first)).toBe('5h 97%  7d 80%');
    expect(await show('second', second)).toBe('5h 3%   7d 10%');
  }
  expect(await show('first', { seven_day: first.seven_day }, 2)).toBe('7d 80%');
});

test('nor do windows with different keys, whose periods agree', async () => {
  const show = profile();
  const spend = (percent, key) =>
    show(key, { spend_limit: figure(percent) }, 0, { env: { ANTHROPIC_AUTH_TOKEN: key } });
  expect([await spend(10, 'one'), await spend(90, 'two'), await spend(10, 'one')]).toEqual([
    'spend 10%',
    'spend 90%',
    'spend 10%',
  ]);
});

test('a figure that /clear carries over is not new, and one that a reply brings again is', async () => {
  const show = profile();
  await show('idle', plan(60));
  await show('busy', plan(60));
  await show('busy', plan(2));
  expect(await show('cleared', plan(60), 0, { usd: 0 })).toBe('5h 2%');
  expect(await show('resumed', plan(60))).toBe('5h 2%');
  expect(await show('busy', plan(2))).toBe('5h 2%');
  await show('idle', plan(9));
  expect(await show('busy', plan(2), 0, { usd: 2 })).toBe('5h 2%');
});
