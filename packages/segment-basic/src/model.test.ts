import { conformance, draw, transcript } from 'statusline-kit/testing';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../../test/scratch';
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

describe('the model that answered', () => {
  const sonnet = { model: { id: 'claude-sonnet-5-6', display_name: 'Sonnet 5.6' } };
  const answeredBy = (id) => transcript().prompt().text('Done.', { model: id });
  const nameIn = async (scenario) => (await draw(model(), scenario)).text;

  test.each([
    ['z-ai/glm-4.6', 'glm-4.6'],
    ['claude-haiku-4-5-20251001', 'Haiku 4.5'],
    ['us.anthropic.claude-opus-5-6-20261201-v1:0', 'Opus 5.6'],
  ])('as %s is shown as %s, in the next turn too', async (id, name) => {
    expect(await nameIn({ transcript: answeredBy(id).end().prompt() })).toBe(name);
  });

  test('gives way to one that is chosen afterwards, however that is done', async () => {
    const opus = () => answeredBy('claude-opus-5-6');
    const command = { type: 'user', message: { content: '<command-name>/model</command-name>' } };
    expect(await nameIn({ transcript: opus().record(command), input: sonnet })).toBe('Sonnet 5.6');

    const resumed = { state: 'idle', since: null, startedAt: opus().now + 1 };
    expect(await nameIn({ transcript: opus(), input: sonnet, hostStatus: resumed })).toBe('Sonnet 5.6');

    const recorded = {
      type: 'assistant',
      requestedModel: 'claude-opus-5-6',
      message: { model: 'glm', content: 'Done.' },
    };
    expect(await nameIn({ transcript: transcript().record(recorded), input: sonnet })).toBe('Sonnet 5.6');

    const home = scratch();
    await nameIn({ transcript: opus(), home });
    expect(await nameIn({ input: sonnet, home })).toBe('Sonnet 5.6');
  });
});
