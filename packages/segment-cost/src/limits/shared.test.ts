import { draw } from '@statusline-kit/core/testing';
import { expect, test } from 'vitest';
import { scratchHome } from '../fixtures/home';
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
  const home = scratchHome();
  const segment = limits({ cells: 0, reset: 'none', pace: false });
  return async (session_id, rate_limits, hours = 0) =>
    (await draw(segment, { home, now: START + hours * HOUR_MS, input: { session_id, rate_limits } })).text;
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
  expect(await show('busy', plan(5, 8), 3)).toBe('5h 5%  7d 40%');
  expect(await show('idle', { ...plan(90), ...week }, 3)).toBe('5h 5%  7d 40%');
  expect(await show('idle', week, 3)).toBe('5h 5%  7d 40%');
});

test('a window on an API key or a gateway shows nothing of the plan', async () => {
  const show = profile();
  await show('plan', plan(45));
  expect(await show('key', {})).toBe('');
  expect(await show('gateway', { spend_limit: figure(10) })).toBe('spend 10%');
  expect(await show('plan', plan(45))).toBe('5h 45%');
});
