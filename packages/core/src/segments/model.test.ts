import { expect, test } from 'vitest';
import { conformance, draw } from '../testing';
import { model } from './model';

const input = {
  model: { id: 'claude-opus-5-6', display_name: 'Opus 5.6 (1M context)' },
  effort: { level: 'high' },
};

conformance(test, model(), { input });

test('shows the name with the effort level, unless there is none or it is turned off', async () => {
  expect((await draw(model(), { input })).text).toBe('Opus 5.6 (1M context) high');
  expect((await draw(model({ effort: false }), { input })).text).toBe('Opus 5.6 (1M context)');
  expect((await draw(model(), { input: { ...input, effort: null } })).text).toBe('Opus 5.6 (1M context)');
});

test('shrinks to the version, then to the family', async () => {
  expect((await draw(model(), { input, width: 14 })).text).toBe('Opus 5.6');
  expect((await draw(model(), { input, width: 6 })).text).toBe('Opus');
});

test('falls back to the id, and shows nothing without one', async () => {
  const unnamed = { model: { id: 'local-llama', display_name: null }, effort: null };
  expect((await draw(model(), { input: unnamed })).text).toBe('local-llama');
  expect((await draw(model(), { input: null })).status).toBe('empty');
});

test('translates the levels that it knows', async () => {
  const korean = (level) =>
    draw(model(), { input: { ...input, effort: { level } }, config: { locale: 'ko' } });
  expect((await korean('high')).text).toMatch(/ 높음$/);
  expect((await korean('ultra')).text).toMatch(/ ultra$/);
});
