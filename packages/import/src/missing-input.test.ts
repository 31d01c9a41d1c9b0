import { builtIns } from '@statusline-kit/config';
import { isFields } from '@statusline-kit/core';
import { draw, transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { convert } from './convert';
import { SETTINGS } from './settings';
import { KINDS } from './widgets/carry';

const usage = { input: 1234, output: 311, cacheRead: 33_000, cacheWrite: 1100 };
const session = transcript()
  .prompt()
  .wait(4000)
  .call('Skill', { skill: 'pdf' }, { usage })
  .result()
  .wait(61_000);
const inS = (seconds) => session.now / 1000 + seconds;
const limit = (seconds) => ({ used_percentage: 23.5, resets_at: inS(seconds) });

const INPUT = {
  session_name: 'Fix the login',
  version: '2.1.358',
  cwd: '/',
  model: { id: 'claude-opus-5-6', display_name: 'Opus 5.6' },
  workspace: { current_dir: '/', project_dir: '/' },
  effort: { level: 'high' },
  output_style: { name: 'Explanatory' },
  vim: { mode: 'INSERT' },
  agent: { name: 'reviewer' },
  worktree: { name: 'login', branch: 'login', original_branch: 'main' },
  pr: { number: 42, review_state: 'approved', url: 'https://example.com/42' },
  cost: { total_cost_usd: 1.42, total_duration_ms: 754_000, total_lines_added: 156, total_lines_removed: 23 },
  context_window: {
    context_window_size: 200_000,
    total_input_tokens: 35_334,
    used_percentage: 18,
    current_usage: {
      input_tokens: 1234,
      output_tokens: 311,
      cache_read_input_tokens: 33_000,
      cache_creation_input_tokens: 1100,
    },
  },
  prompt_cache: {
    warm: true,
    expires_at: inS(250),
    hit_ratio: 0.83,
    requests: 1,
    recache_tokens_if_cold: 35_334,
  },
  rate_limits: { five_hour: limit(8100), seven_day: limit(200_100) },
};

function pathsIn(value) {
  return isFields(value)
    ? Object.entries(value).flatMap(([key, part]) => [[key], ...pathsIn(part).map((path) => [key, ...path])])
    : [];
}

const without = (value, [key, ...rest]) => ({
  ...value,
  [key]: rest.length > 0 ? without(value[key], rest) : null,
});

const imported = [...KINDS.keys()].flatMap((type) =>
  [{}, { display: 'progress' }].flatMap((metadata) =>
    convert(SETTINGS.parse({ lines: [[{ type, metadata }]] })).config.lines.flat(),
  ),
);
const entries = [...[...builtIns.keys()].map((use) => ({ use })), ...imported].filter(
  // These show the machine, or need an option.
  ({ use, path }) => !['command', 'memory'].includes(use) && (use !== 'field' || path),
);
const lines = entries.map(({ use, ...options }) => [builtIns.get(use)(JSON.parse(JSON.stringify(options)))]);

const zerosIn = (text) => text.match(/(?<![\d.]|≥\$)0+(\.0+)?(?![\d.])/g)?.length ?? 0;
const drawAll = async (scenario) =>
  (await draw({ lines }, { transcript: session, now: session.now, ...scenario })).segments;

test.each([
  ...pathsIn(INPUT).map((path) => [path.join('.'), { input: without(INPUT, path) }]),
  ['a transcript', { input: { ...INPUT, transcript_path: null } }],
  ['anything', { input: null }],
])('without %s, no built-in or imported widget fails, or draws the gap as a zero', async (_, scenario) => {
  const [whole, partial] = [await drawAll({ input: INPUT }), await drawAll(scenario)];
  const faults = partial.flatMap(({ name, status, text }, at) =>
    status === 'error' || /undefined|null|NaN|Infinity/.test(text) || zerosIn(text) > zerosIn(whole[at].text)
      ? [`${name}: ${text}`]
      : [],
  );
  expect(faults).toEqual([]);
});
