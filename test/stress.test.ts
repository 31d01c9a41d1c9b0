import { expect, test } from 'vitest';
import { stressWithMutations } from '../bench/stress/mutations';
import { stressWithWindows } from '../bench/stress/windows';
import { isPosix } from './sandbox';
import { scratch } from './scratch';

// The quick part of `npm run stress`.

test.runIf(isPosix)(
  'windows whose clients and engines are killed at random instants lose and double nothing',
  { timeout: 240_000 },
  async () => {
    const { turns, faults } = await stressWithWindows(scratch(), 1, { windows: 4, refreshes: 80 });
    expect(turns).toBeGreaterThan(20);
    expect(faults).toEqual([]);
  },
);

test.runIf(isPosix)(
  'mutated stdin, transcripts, configs and state always give a clean frame',
  { timeout: 240_000 },
  async () => {
    expect(await stressWithMutations(scratch(), 1, 40)).toEqual([]);
  },
);
