import { spawnSync } from 'node:child_process';
import { readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchProfile } from './fixtures/profile';
import { listWindows } from './list';
import { pruneRecords } from './record';

const summaries = (env, now) => listWindows(env, now).map(({ summary }) => summary);

test('those that wait come first, the longest wait at the top', () => {
  const { env, publish } = scratchProfile();
  publish('a', { state: 'idle' });
  publish('b', { state: 'done' });
  publish('c', { state: 'waiting', since: 9 });
  publish('d', { state: 'working' });
  publish('e', { state: 'waiting', since: 3 });
  expect(summaries(env, Date.now()).map(({ id }) => id)).toEqual(['e', 'c', 'd', 'b', 'a']);
});

test('closed windows and damaged records are left out, and pruned', () => {
  const { env, state, publish } = scratchProfile();
  const now = Date.now();
  publish('open', {});
  publish('refreshed', {}, { pid: null, at: now - 10_000 });
  publish('unrefreshed', {}, { pid: null, at: now - 14_000 });
  publish('killed', {}, { pid: spawnSync(process.execPath, ['--version']).pid });
  publish('before-boot', {}, { at: 1000 });
  const damaged = join(state, 'windows', 'damaged');
  writeFileSync(damaged, '{"summary":{"id":"cut');
  writeFileSync(join(state, 'windows', 'theirs'), '{}');
  for (const name of ['damaged', 'theirs']) utimesSync(join(state, 'windows', name), 1, 1);
  expect(
    summaries(env, now)
      .map(({ id }) => id)
      .sort(),
  ).toEqual(['open', 'refreshed']);
  pruneRecords(state, now);
  expect(
    readdirSync(join(state, 'windows'))
      .map((name) => name.split('-')[0])
      .sort(),
  ).toEqual(['open', 'refreshed', 'theirs']);
});

test.runIf(process.platform === 'linux')("a window is gone once its host's id is another process's", () => {
  const { env, publish, writeStatus } = scratchProfile();
  const engine = spawnSync(process.execPath, ['--version']).pid;
  const count = () => summaries(env, Date.now()).length;
  publish('a', { state: 'waiting' }, { engine });
  expect(count()).toBe(1);
  writeStatus({ sessionId: 'a', status: 'waiting', procStart: '1' });
  expect(count()).toBe(0);
  writeStatus({ sessionId: 'a', status: 'waiting' });
  publish('a', { state: 'waiting' }, { engine, start: '1' });
  expect(count()).toBe(0);
});

test('where the system does not say when a process began, a window lasts as long as its record is renewed', () => {
  const { env, publish } = scratchProfile();
  publish('a', { state: 'waiting' }, { start: null });
  expect([60_000, 120_000].map((ms) => summaries(env, Date.now() + ms).length)).toEqual([1, 0]);
});

test.each([
  ['working', 'waiting', 0, 'waiting'],
  ['working', 'idle', 500, 'working'],
  ['working', 'idle', 2000, 'done'],
  ['waiting', 'busy', 2000, 'working'],
  ['waiting', 'idle', 2000, 'idle'],
  ['done', 'busy', 2000, 'working'],
  ['done', 'shell', 2000, 'done'],
])('with no engine, a %s window whose host has been %s for %i ms is %s', (state, status, ageMs, expected) => {
  const { env, publish, writeStatus } = scratchProfile();
  const now = Date.now();
  publish('a', { state });
  writeStatus({ sessionId: 'a', status, statusUpdatedAt: now - ageMs });
  expect(summaries(env, now)[0].state).toBe(expected);
});

test('a status that the engine has taken into account changes nothing', () => {
  const { env, publish, writeStatus } = scratchProfile();
  publish('a', { state: 'done' }, { status: { state: 'busy', since: 5 } });
  writeStatus({ status: 'busy', statusUpdatedAt: 5 });
  expect(summaries(env, Date.now())[0].state).toBe('done');
});

test('the estimate of a frozen engine is unknown', () => {
  const { env, publish } = scratchProfile();
  publish('a', { state: 'working', progress: 0.5, remainingS: 60 });
  expect(summaries(env, Date.now())).toMatchObject([{ progress: 0.5, remainingS: 60 }]);
  expect(summaries(env, Date.now() + 11_000)).toMatchObject([{ progress: null, remainingS: null }]);
});

test("another machine's window is open for as long as its record is renewed, whatever its process id means here", () => {
  const { env, publish } = scratchProfile();
  const elsewhere = { machine: 'other', pid: 2 ** 22 + 1, engine: 2 ** 22 + 2 };
  publish('renewed', {}, elsewhere);
  publish('left', {}, { ...elsewhere, at: Date.now() - 120_000 });
  expect(summaries(env, Date.now()).map(({ id }) => id)).toEqual(['renewed']);
});
