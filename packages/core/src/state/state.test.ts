import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { prune } from '../../../engine/src/prune';
import { openDiskCache } from './disk-cache';
import { openFiles } from './files';
import { segmentStore, sessionStore } from './store';

const DAY_MS = 86_400_000;

describe('a disk', () => {
  test('forgets a value with one damaged byte', () => {
    const folder = scratch();
    const disk = openDiskCache(folder);
    disk.set('key', { tokens: 100 });
    expect(disk.get('key')).toEqual({ tokens: 100 });
    writeFileSync(join(folder, 'key'), readFileSync(join(folder, 'key'), 'utf8').replace('100', '900'));
    expect(disk.get('key')).toBeUndefined();
  });

  test('takes the place of an empty folder, and never of a file that is in the way', () => {
    const state = join(scratch(), 'statusline');
    mkdirSync(join(state, 'cache', 'key'), { recursive: true });
    writeFileSync(join(state, 'sessions'), 'theirs');
    const disk = openDiskCache(join(state, 'cache'));
    expect([disk.get('key'), disk.set('key', 1), disk.get('key')]).toEqual([undefined, true, 1]);
    expect(openDiskCache(join(state, 'sessions', 'one')).set('key', 1)).toBe(false);
    expect(readFileSync(join(state, 'sessions'), 'utf8')).toBe('theirs');
  });
});

describe('a store', () => {
  test("gives back a session's latest value, whatever the sizes before it", () => {
    const store = sessionStore(scratch(), { name: 'segment' }, openFiles());
    for (const value of ['a'.repeat(500), '상태', '상'.repeat(340), '상'.repeat(341), 'b'.repeat(5000), 1]) {
      store.set('key', value);
      expect(store.get('key')).toBe(value);
    }
  });

  test('keeps any key inside its folder, and tells letter cases apart', () => {
    const state = scratch();
    const store = segmentStore(state, { name: 'probe' });
    const keys = ['../../escape', 'a', 'A', '상태'];
    for (const key of keys) store.set(key, key);
    expect(keys.map((key) => store.get(key))).toEqual(keys);
    expect(store.keys().sort()).toEqual([...keys].sort());
    expect(readdirSync(state)).toEqual(['data']);
  });

  test('loses only the entry that a full disk cut short', () => {
    const state = scratch();
    const store = segmentStore(state, { name: 'probe' });
    store.append('log', [1, 2]);
    appendFileSync(join(state, 'data', 'probe', 'log.jsonl'), '\n{"half":');
    store.append('log', [3]);
    expect(store.entries('log')).toEqual([1, 2, 3]);
  });

  test.skipIf(process.platform === 'win32')('is readable by its owner alone', () => {
    const state = scratch();
    segmentStore(state, { name: 'probe' }).set('key', 1);
    const modes = ['data', 'data/probe/key.json'].map((path) => statSync(join(state, path)).mode & 0o777);
    expect(modes).toEqual([0o700, 0o600]);
  });
});

test('pruning removes old sessions and caches, and never what segments store', () => {
  const state = scratch();
  const shelves = [openDiskCache(join(state, 'cache')), openDiskCache(join(state, 'sessions', 'one'))];
  for (const disk of shelves) disk.set('key', 1);
  segmentStore(state, { name: 'eta' }).append('history', [1]);

  prune(state, Date.now() + DAY_MS);
  expect(shelves.map((disk) => disk.get('key'))).toEqual([1, 1]);
  prune(state, Date.now() + 8 * DAY_MS);
  expect(shelves[0].get('key')).toBeUndefined();
  expect(existsSync(join(state, 'sessions', 'one'))).toBe(false);
  expect(segmentStore(state, { name: 'eta' }).entries('history')).toEqual([1]);
});

test("pruning keeps other programs' files, even inside a session of ours", () => {
  const state = scratch();
  const theirs = [
    'cache/usage.json',
    'cache/git/status',
    'sessions/two.json',
    'sessions/two/cost/total.json',
    'sessions/one/notes.txt',
    'data/theirs/report.123.tmp',
  ];
  for (const path of theirs) {
    mkdirSync(dirname(join(state, path)), { recursive: true });
    writeFileSync(join(state, path), '{}\n');
  }
  openDiskCache(join(state, 'sessions', 'one')).set('key', 1);
  sessionStore(join(state, 'sessions', 'one'), { name: 'eta' }, openFiles()).set('key', 1);
  mkdirSync(join(state, 'sessions', 'one', 'notified'));
  for (const event of ['done', 'waiting', 'failed'])
    writeFileSync(join(state, 'sessions', 'one', 'notified', `${event}-1`), '');
  prune(state, Date.now() + 8 * DAY_MS);
  expect(theirs.filter((path) => !existsSync(join(state, path)))).toEqual([]);
  expect(readdirSync(join(state, 'sessions', 'one'))).toEqual(['notes.txt']);
});
