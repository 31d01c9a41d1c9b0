import { conformance, draw, transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/scratch';
import { cache } from './cache';

const now = Date.UTC(2026, 0, 15, 12);
const expiringIn = (seconds, more = {}) => ({
  now,
  input: {
    prompt_cache: {
      warm: true,
      caching_observed: true,
      expires_at: now / 1000 + seconds,
      hit_ratio: 0.831,
      ...more,
    },
  },
});

conformance(test, cache(), expiringIn(250));

test.each([
  ['in minutes', expiringIn(250), 'cache 4m 83% hit'],
  ['in seconds during the last minute', expiringIn(42), 'cache 42s 83% hit'],
  ['cold once the time has passed, whatever the host last said', expiringIn(-1), 'cache cold 83% hit'],
  ['cold when the host says so', expiringIn(250, { warm: false }), 'cache cold 83% hit'],
  ['left out when its time is impossible', expiringIn(1e6), 'cache 83% hit'],
  ['alone when the ratio is unknown', expiringIn(250, { hit_ratio: null }), 'cache 4m'],
  ['alone in a narrow row', { ...expiringIn(250), width: 10 }, 'cache 4m'],
  ['in Korean', { ...expiringIn(250), config: { locale: 'ko' } }, '캐시 4분 적중 83%'],
])('the countdown is %s', async (_, scenario, shown) => {
  expect((await draw(cache(), scenario)).text).toBe(shown);
});

test('can count seconds throughout, and leave out the ratio', async () => {
  expect((await draw(cache({ seconds: true, hitRatio: false }), expiringIn(250))).text).toBe('cache 4m 10s');
});

test('shows nothing before the first response, or where nothing is cached', async () => {
  expect((await draw(cache(), { input: { prompt_cache: null } })).status).toBe('empty');
  expect((await draw(cache(), expiringIn(0, { caching_observed: false }))).status).toBe('empty');
});

const sonnet = { id: 'claude-sonnet-5-6' };
const replied = () =>
  transcript({ startAt: now })
    .prompt()
    .text('Done.', { usage: { cacheRead: 199_000, cacheWrite: 1000 } });

test('is cold for another model, and warm again for its own', async () => {
  const { input, ...scenario } = {
    ...expiringIn(250, { recache_tokens_if_cold: 48_000 }),
    home: scratch(),
  };
  const under = async (model) => (await draw(cache(), { ...scenario, input: { ...input, model } })).text;
  expect([await under({}), await under(sonnet), await under({})]).toEqual([
    'cache 4m 83% hit',
    'cache cold 48k to rewrite',
    'cache 4m 83% hit',
  ]);
});

test('is cold when the transcript shows that the model has changed', async () => {
  const changed = replied().record({
    type: 'user',
    message: { content: '<command-name>/model</command-name>' },
  });
  const input = { ...expiringIn(250).input, model: sonnet };
  expect((await draw(cache(), { transcript: changed, input })).text).toBe('cache cold');
});

test('a resumed session is cold once the longest lifetime has passed, and until then unknown', async () => {
  const after = async (minutes, log = replied()) =>
    (await draw(cache(), { transcript: log.wait(minutes * 60_000) })).text;
  expect(await after(180)).toBe('cache cold 200k to rewrite');
  expect(await after(180, replied().compact())).toBe('cache cold');
  expect(await after(30)).toBe('');
});

test('a cache whose writes are not reported may last for a day', async () => {
  const log = transcript({ startAt: now })
    .prompt()
    .text('Done.', { usage: { cacheRead: 9000, cacheWrite: 0 } });
  expect((await draw(cache(), { transcript: log.wait(3 * 3_600_000) })).text).toBe('');
  expect((await draw(cache(), { transcript: log.wait(24 * 3_600_000) })).text).toContain('cold');
});
