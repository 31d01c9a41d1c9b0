import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { segmentStore } from '@statusline-kit/core/internal';
import { draw, transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { eta } from '../eta';
import { sessionOf } from '../fixtures/session';
import { learn } from './learn';
import { append, JOBS, readAll, TURNS } from './log';
import { LENGTHS, summarize } from './summarize';
import { countLostTurns, forget } from './upkeep';

const HOUR = 3_600_000;
const RELEASED = fileURLToPath(new URL('fixtures/0.1.0', import.meta.url));
const RELEASED_JOBS = fileURLToPath(new URL('fixtures/jobs-v1', import.meta.url));

function scratchStore() {
  const home = scratch();
  const state = join(home, '.claude', 'statusline');
  return { home, folder: join(state, 'data', 'eta'), store: segmentStore(state, { name: 'eta' }) };
}

function turn(index, more = {}) {
  return {
    startedAt: index * HOUR,
    mark: 1,
    workS: 1 + ((index * 37) % 3000),
    calls: 3,
    shortGapsS: 30,
    skill: null,
    ...more,
  };
}

function source(stamp, startAt, turns = 2) {
  const builder = transcript({ startAt });
  for (let index = 0; index < turns; index++) builder.prompt().wait(9000).text().end();
  return { stamp, bytes: 10, session: sessionOf(builder) };
}

const quietly = async () => {};

test('a turn counts once, and its copy with the most calls wins', () => {
  const { store } = scratchStore();
  for (const calls of [3, 9, 3]) append(store, TURNS, [turn(1, { calls })]);
  expect([...readAll(store, TURNS).values()]).toEqual([turn(1, { calls: 9 })]);
});

test('a job counts once, and its copy that ended last wins', () => {
  const { store } = scratchStore();
  const job = (endedAt) => ({ startedAt: 1, endedAt, workS: 60, crew: 'agent', skill: 'review' }) as const;
  append(store, JOBS, [job(5), job(9), job(7)]);
  expect([...readAll(store, JOBS).values()]).toEqual([job(9)]);
});

test('damaged entries are passed over, and a newer format is left alone', () => {
  const { store } = scratchStore();
  append(store, TURNS, [turn(1)]);
  store.append('turns-v1-197001', [null, 'text', [1, 2], [1, 2, -3, 4, 5]]);
  store.append('turns-v2-197001', [{ newer: true }]);
  expect(summarize(store)?.turns).toBe(1);
  expect(store.entries('turns-v2-197001')).toEqual([{ newer: true }]);
  expect(forget(store)).toEqual({ turns: 1, jobs: 0, newer: ['turns-v2-197001'] });
});

test('the oldest months go once 20,000 later turns are kept, and the summary stays small', () => {
  const { store } = scratchStore();
  append(
    store,
    TURNS,
    Array.from({ length: 22_000 }, (_, index) => turn(index, { skill: `skill-${index % 101}` })),
  );
  expect(summarize(store)?.turns).toBeGreaterThanOrEqual(20_000);
  expect(store.keys()).not.toContain('turns-v1-197001');
  expect(JSON.stringify(store.get(LENGTHS)).length).toBeLessThan(8000);
});

test('learning counts the turns that it drops at the cap, and does not take them for a loss', async () => {
  const { store } = scratchStore();
  append(
    store,
    TURNS,
    Array.from({ length: 20_000 }, (_, index) => turn(10_000 + index)),
  );
  const sources = [source('old', HOUR, 3)];
  expect(await learn(store, sources, quietly)).toMatchObject({ dropped: { turns: 3 } });
  expect(countLostTurns(store)).toBe(0);
  expect(await learn(store, sources, quietly)).toMatchObject({ read: 0, dropped: { turns: 0 } });
});

test('learning that is stopped, or runs out of bytes, goes on from the next transcript', async () => {
  const { store } = scratchStore();
  const sources = ['a', 'b', 'c'].map((stamp, index) => source(stamp, index * HOUR));
  await expect(learn(store, sources, () => Promise.reject(new Error('Stopped')))).rejects.toThrow('Stopped');
  expect(await learn(store, sources, quietly, 15)).toMatchObject({ read: 1, left: 1 });
  expect(await learn(store, sources, quietly)).toMatchObject({ read: 1, left: 0, total: { turns: 6 } });
});

test('a transcript whose turns history has lost is read again, though later turns made up the number', async () => {
  const { store } = scratchStore();
  const sources = [source('january', HOUR), source('february', 800 * HOUR)];
  await learn(store, sources, quietly);
  store.delete('turns-v1-197001');
  append(store, TURNS, [turn(900), turn(901)]);
  expect(countLostTurns(store)).toBe(2);
  expect(await learn(store, sources, quietly)).toMatchObject({ read: 1, total: { turns: 6 } });
  expect(countLostTurns(store)).toBe(0);
});

test('the history that version 0.1.0 wrote opens whole, and its logs stay as they are', async () => {
  const { home, folder, store } = scratchStore();
  cpSync(RELEASED, folder, { recursive: true });
  const release = '<command-message>release</command-message>\n<command-name>/release</command-name>';
  const { data } = await draw(eta(), { home, transcript: transcript().prompt(release).wait(60_000) });
  expect(data.samples).toBe(40);
  // Its eight runs of this command took about ten minutes each.
  expect(data.shown.remaining).toBeGreaterThanOrEqual(8);
  expect(countLostTurns(store)).toBe(0);

  expect(await learn(store, [], quietly)).toMatchObject({ total: { turns: 40 } });
  for (const name of ['turns-v1-202601.jsonl', 'turns-v1-202602.jsonl', 'lengths-v1.json', 'paces-v1.json'])
    expect(readFileSync(join(folder, name))).toEqual(readFileSync(join(RELEASED, name)));
});

test('version 1 of the job history opens whole, and still moves the estimate', async () => {
  const { home, folder, store } = scratchStore();
  cpSync(RELEASED_JOBS, folder, { recursive: true });
  const session = transcript().prompt().call('Agent').result({ backgroundId: 'a' }).wait(60_000);
  const { data } = await draw(eta(), { home, transcript: session });
  // Its eight jobs took about 40 minutes each.
  expect(data.job.shown.remaining).toBeGreaterThanOrEqual(30);

  expect(await learn(store, [], quietly)).toMatchObject({ total: { jobs: 8 } });
  for (const name of ['jobs-v1-202601.jsonl', 'job-lengths-v1.json'])
    expect(readFileSync(join(folder, name))).toEqual(readFileSync(join(RELEASED_JOBS, name)));
});
