import { defineSegment } from '@statusline-kit/core';
import { describe, expect, test } from 'vitest';
import { conformance } from './conformance';

const FITS = 'it draws at every width, and fits its rows and fills to it';
const CLEAN = 'it writes no escapes or control characters of its own';

async function failures(definition, scenario, options) {
  const checks = [];
  conformance(
    (name, run) => checks.push({ name, run }),
    defineSegment({ name: 'it', ...definition })(options),
    scenario,
  );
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
  expect(await failures({ render: ({ width }) => '-'.repeat(width - 10) })).toEqual([FITS]);
});

test('a segment whose data would not survive being saved fails', async () => {
  expect(await failures({ load: () => ({ at: new Date(0) }), render: () => 'x' })).toEqual([
    'it loads data that is JSON',
  ]);
});

test('a segment that gives up on a program with an error fails', async () => {
  const tooLong = () => new Promise((_, reject) => setTimeout(reject, 20, new Error('too long')));
  const load = ({ exec }) => Promise.race([exec('tool'), tooLong()]);
  expect(await failures({ load, render: () => 'x' }, { exec: { tool: 'ok' } })).toEqual([
    'it does not fail while every program hangs',
  ]);
});

describe('a fault that the layout hides', () => {
  test.each([
    [CLEAN, { render: () => '\x1b[31mred\x1b[0m' }],
    [CLEAN, { load: () => '\x1b[1mx', render: ({ data }) => [{ text: data }] }],
    ['it has a form short enough for a row', { render: () => 'x'.repeat(5000) }],
    [CLEAN, { render: () => 'a\x07b' }],
    [CLEAN, { render: () => ({ text: 'a\u202eb' }) }],
    [CLEAN, { render: () => ({ forms: ['a\nb', 'a'] }) }],
    [FITS, { render: () => ({ rows: ['x', 'x'.repeat(50)] }) }],
    [FITS, { render: ({ width }) => ({ fill: 'x'.repeat(width + 1), minWidth: 5 }) }],
    [
      'it copes with control characters in what it is given',
      { render: ({ input }) => JSON.parse(`"${input.model.display_name ?? ''}"`) },
    ],
    ['it has something to show', { render: () => '' }],
    ['it has something to show', { load: () => null, render: () => 'x' }],
    ['it has something to show', { load: ({ now }) => ({ now }), render: ({ data }) => data.nwo }],
  ])('fails "%s", case %#', async (name, definition) => {
    expect(await failures(definition)).toEqual([name]);
  });
});

describe('a good reason', () => {
  const quoting = { load: async ({ exec }) => (await exec('tool')).stdout, render: ({ data }) => data };

  test.each([
    ["a program's colours", quoting, { exec: { tool: '\x1b[32mok' } }],
    [
      'escapes in the input',
      { render: ({ input }) => input.session_name },
      { input: { session_name: '\x1b[1ma' } },
    ],
    ['words about an escape', { render: () => String.raw`\u001b` }],
    ['a long form with a short one', { render: () => ({ forms: ['x'.repeat(5000), 'x'] }) }],
    ['a gap', { render: () => ({ gap: true }) }],
    ['a warning that is seldom due', { render: ({ input }) => input.cost.total_cost_usd > 100 && 'dear' }],
    ['a setting that is missing here', { load: ({ env }) => env.AWS_PROFILE, render: ({ data }) => data }],
    ["the user's condition", { render: () => '1' }, {}, { when: { atLeast: 5 } }],
    ['being meant to be silent', { render: () => null }, { isSilent: true }],
  ])('passes: %s', async (_, definition, scenario = {}, options = {}) => {
    expect(await failures(definition, scenario, options)).toEqual([]);
  });
});
