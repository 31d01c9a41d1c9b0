import { conformance, draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { cost } from './cost';

const input = {
  cost: {
    total_cost_usd: 0.4167,
    total_duration_ms: 4_210_000,
    total_lines_added: 156,
    total_lines_removed: 23,
  },
};
const everything = cost({ duration: true, lines: true });

conformance(test, everything, { input });

test("shows the host's figure", async () => {
  expect(await draw(cost(), { input })).toMatchObject({ text: '$0.42', data: { usd: 0.4167 } });
});

test('adds the duration and the lines, and gives them up in a narrow row', async () => {
  expect((await draw(everything, { input })).text).toBe('$0.42 1h 10m +156 -23');
  expect((await draw(everything, { input, width: 14 })).text).toBe('$0.42 1h 10m');
  expect((await draw(everything, { input, width: 8 })).text).toBe('$0.42');
});

test('shows a true zero', async () => {
  expect((await draw(cost(), { input: { cost: { total_cost_usd: 0 } } })).text).toBe('$0.00');
});

test.each([null, -1, 'free'])('invents no figure from %j', async (total_cost_usd) => {
  expect((await draw(cost(), { input: { cost: { total_cost_usd } } })).status).toBe('empty');
});

test("shows a host's own units when they are not zero, and never as dollars", async () => {
  const textOf = async (total_credits, total_premium_requests, width = 80) => {
    const input = { cost: { total_cost_usd: null, total_credits, total_premium_requests } };
    return (await draw(cost(), { input, width })).text;
  };
  expect(await textOf(0, 0)).toBe('');
  expect(await textOf(0, 0.33)).toBe('0.33 premium req');
  expect(await textOf(0.001, 0)).toBe('<0.01 credits');
  expect(await textOf(120.4, 3)).toBe('120 credits, 3 premium req');
  expect(await textOf(1, 3, 12)).toBe('1 credit');
});
