import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openFiles } from '@statusline-kit/core/internal';
import { expect, test } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { copilot } from '.';
import { adapter } from './adapter';
import { inputOf } from './fixtures/session';
import { setup } from './setup';

const parse = (fields = {}) =>
  adapter.parseInput(JSON.stringify(inputOf({ folder: 'one', cwd: 'widgets' }, fields)));

function open(env, fields = {}) {
  const files = openFiles();
  return adapter.open({ input: parse(fields).input, env, files, derive: (_, work) => work(files) });
}

test("the context is the latest count, and not the session's running total", () => {
  expect(parse()).toMatchObject({
    problem: null,
    input: {
      transcript_path: join('one', 'events.jsonl'),
      context_window: {
        context_window_size: 160_000,
        current_usage: { input_tokens: 20_000 },
        used_percentage: 13,
      },
    },
  });
});

test('before the first prompt, the zeros that it sends are unknown', () => {
  const context_window = {
    current_context_tokens: 0,
    current_context_used_percentage: 0,
    displayed_context_limit: 0,
  };
  expect(Object.values(parse({ context_window }).input.context_window)).toEqual(Array(6).fill(null));
});

test('credits and premium requests are not dollars', () => {
  const { cost } = parse({ cost: { total_premium_requests: 3 }, ai_used: { total_nano_aiu: 2.5e9 } }).input;
  expect(cost).toMatchObject({ total_cost_usd: null, total_credits: 2.5, total_premium_requests: 3 });
});

test("the effort is taken out of the model's name", () => {
  expect(parse({ model: { display_name: 'GPT-5.4 · high · 1M context' } }).input).toMatchObject({
    model: { display_name: 'GPT-5.4 (1M context)' },
    effort: { level: 'high' },
  });
});

test('a figure of the wrong type is named', () => {
  expect(parse({ context_window: { current_context_tokens: 'many' } }).problem).toContain('context_window');
});

test('an input that was saved, or made for a preview, reads as it did', () => {
  const { input } = parse({ model: { id: 'gpt', display_name: 'GPT · low' } });
  const { transcript_path, model, effort, context_window } = input;
  const again = adapter.parseInput(JSON.stringify(setup.sampleInput(input))).input;
  expect(again).toMatchObject({ transcript_path, model, effort, context_window });
});

test('a row has all the columns but its padding, which is read past comments and trailing commas', () => {
  const COPILOT_HOME = scratch();
  expect(open({ COPILOT_HOME }).cellsOf(80)).toBe(80);
  const text = '// Mine\n{ "url": "http://a,}", /* left */ "statusLine": { "padding": 3, }, }';
  writeFileSync(join(COPILOT_HOME, 'settings.json'), text);
  expect(open({ COPILOT_HOME }).cellsOf(80)).toBe(77);
  expect(open({ COPILOT_HOME }).host.settings().url).toBe('http://a,}');
});

test.each([
  [undefined, 80_000],
  ['0.5', 50_000],
  ['soon', 80_000],
])('with a threshold of %s, it compacts at %i', (COPILOT_BACKGROUND_COMPACTION_THRESHOLD, point) => {
  expect(open({ COPILOT_BACKGROUND_COMPACTION_THRESHOLD }).host.compaction().pointOf(100_000)).toBe(point);
});

test("the account is the GitHub login, unless the provider is the user's own", () => {
  const accountUnder = (env) => open(env, { username: 'ada' }).host.account();
  const own = accountUnder({ COPILOT_PROVIDER_BASE_URL: 'http://localhost' });
  expect([accountUnder({}).email, own.email]).toEqual(['ada', null]);
  expect(own.id).not.toBe(accountUnder({}).id);
});

test.each([
  ['Fix it', 'Fix it'],
  ["'Jo''s: plan'", "Jo's: plan"],
  ['"A \\"big\\" one\\nand more"', 'A "big" one'],
  ['|-\n  First line\n  second', 'First line'],
])("the session's name is read from %j", (yaml, name) => {
  const folder = scratch();
  writeFileSync(join(folder, 'workspace.yaml'), `client_name: cli\nname: ${yaml}\nuser_named: false\n`);
  expect(copilot.promptNames.read({ id: 'one', transcript: join(folder, 'events.jsonl') }, openFiles())).toBe(
    name,
  );
});
