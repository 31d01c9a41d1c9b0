import { expect, test } from 'vitest';
import { parseInput } from './parse';

const parse = (value) => parseInput(JSON.stringify(value));

test.each([
  ['', 'no input on stdin'],
  ['hello', 'stdin is not JSON'],
  ['[1]', 'stdin is not a JSON object'],
  ['{}', 'stdin has no session data'],
])('%j gives a cause and invents nothing', (raw, cause) => {
  const { input, problem } = parseInput(raw);
  expect(problem).toBe(cause);
  expect(input.cost.total_cost_usd).toBeNull();
  expect(input.context_window.used_percentage).toBeNull();
});

test('a field of the wrong type is unknown and named, and its neighbours survive', () => {
  const { input, problem } = parse({ model: 7, cost: { total_cost_usd: '1', total_lines_added: 3 } });
  expect(problem).toBe('stdin has a bad model, cost.total_cost_usd');
  expect(input.model.display_name).toBeNull();
  expect(input.cost).toMatchObject({ total_cost_usd: null, total_lines_added: 3 });
});

test('impossible numbers are unknown', () => {
  const { input } = parse({
    cost: { total_cost_usd: -1 },
    context_window: { used_percentage: 250, context_window_size: 0 },
    rate_limits: { five_hour: { used_percentage: 1_776_950_400 } },
  });
  expect(input.cost.total_cost_usd).toBeNull();
  expect(input.context_window).toMatchObject({ used_percentage: null, context_window_size: null });
  expect(input.rate_limits.five_hour.used_percentage).toBeNull();
});

test('the zeros that follow a compaction are unknown, not an empty context', () => {
  const current_usage = { input_tokens: 0, cache_creation_input_tokens: 0, cache_read_input_tokens: 0 };
  const { input, problem } = parse({
    context_window: { current_usage, used_percentage: 0, remaining_percentage: 100 },
  });
  expect(input.context_window).toMatchObject({ current_usage: null, used_percentage: null });
  expect(problem).toBeNull();
});

test('fields and limit windows that we have never heard of stay reachable', () => {
  const { input } = parse({
    novel: 1,
    model: { tier: 'x' },
    rate_limits: { monthly: { used_percentage: 5 } },
  });
  expect([input.novel, input.model.tier, input.rate_limits.monthly.used_percentage]).toEqual([1, 'x', 5]);
});

test('a byte-order mark and CRLF change nothing', () => {
  expect(parseInput('\uFEFF{"version":"2"}\r\n')).toEqual(parse({ version: '2' }));
});

test('a context that has outgrown its window keeps its tokens, and is no problem', () => {
  const { input, problem } = parse({
    context_window: {
      current_usage: { input_tokens: 260_000 },
      used_percentage: 130,
      remaining_percentage: -30,
    },
  });
  expect(input.context_window).toMatchObject({
    current_usage: { input_tokens: 260_000 },
    used_percentage: null,
  });
  expect(problem).toBeNull();
});

test.each([
  ['is unknown beside real usage', 18_000, 100, null],
  ['stands where it may be a small share, rounded', 900, 100, 0],
])('a share of zero %s', (_, input_tokens, remaining_percentage, used_percentage) => {
  const zeros = { context_window_size: 200_000, total_input_tokens: 0, used_percentage: 0 };
  const { input } = parse({
    context_window: { ...zeros, current_usage: { input_tokens }, remaining_percentage },
  });
  expect(input.context_window).toMatchObject({ used_percentage, total_input_tokens: input_tokens });
});

const PROFILE = 'arn:aws:bedrock:us-west-2:123456789012:application-inference-profile/k3x9';

test.each([
  ['global.anthropic.claude-opus-4-6-v1[1m]', null, 'Opus 4.6 (1M context)'],
  ['us.anthropic.claude-sonnet-4-20250514-v1:0', null, 'Sonnet 4'],
  [
    'arn:aws:bedrock:eu-west-1:1:inference-profile/eu.anthropic.claude-3-5-haiku-20241022-v1:0',
    null,
    'Haiku 3.5',
  ],
  ['claude-sonnet-4-5@20250929', null, 'Sonnet 4.5'],
  ['anthropic/claude-opus-4.6', null, 'Opus 4.6'],
  [PROFILE, 'claude-opus-5-6', 'Opus 5.6'],
  [PROFILE, PROFILE, 'k3x9'],
  ['accounts/acme/models/kimi-k2', null, 'kimi-k2'],
  [null, 'us.anthropic.claude-opus-4-6-v1', 'Opus 4.6'],
  ['Team Opus', 'us.anthropic.claude-opus-4-6-v1', 'Team Opus'],
  ['glm-5.2', null, 'glm-5.2'],
])('the model named %s with the id %s is shown as %s', (display_name, id, name) => {
  expect(parse({ model: { display_name, id } }).input.model).toEqual({ display_name: name, id });
});
