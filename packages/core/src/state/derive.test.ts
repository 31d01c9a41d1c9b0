import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { newDerivation, openDerive } from './derive';

test('a value is worked out again only when a file that it read, or missed, has changed', () => {
  // Files that were written a moment ago prove nothing by their times.
  vi.setSystemTime(Date.now() + 60_000);
  onTestFinished(() => vi.useRealTimers());
  const folder = scratch();
  const [a, b] = [join(folder, 'a'), join(folder, 'b')];
  const work = vi.fn((files) => [files.read(a), files.read(b)]);
  const derivation = newDerivation();
  const get = (watched) => openDerive(() => derivation, watched)('key', work);
  writeFileSync(a, 'one');
  get();
  const watched = new Map();
  expect(get(watched)).toEqual(['one', null]);
  expect(work).toHaveBeenCalledOnce();
  expect([...watched.keys()]).toEqual([a, b]);
  writeFileSync(a, 'three');
  expect(get()).toEqual(['three', null]);
  writeFileSync(b, 'two');
  expect(get()).toEqual(['three', 'two']);
});
