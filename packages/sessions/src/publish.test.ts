import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { claude, DEFAULT_HOST } from '@statusline-kit/hosts';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/scratch';
import { openPublisher } from './publish';

test("a window's record is written only when it has changed, or is due to be renewed", () => {
  const state = scratch();
  const { publish } = openPublisher(state, { host: DEFAULT_HOST, window: 'pid-1', pid: process.pid });
  const activity = { state: 'idle', since: 0, waitingFor: null, status: null, job: null };
  const refresh = { env: {}, rows: [], config: {}, parsed: claude.parseInput('{}') };
  const writes = (branch, now) => {
    publish({ refresh, sessionId: 'a', activity, branch, refreshedAt: now }, now);
    const written = readdirSync(state).length > 0;
    rmSync(join(state, 'windows'), { recursive: true, force: true });
    return written;
  };
  expect([writes('a', 0), writes('a', 1000), writes('b', 2000), writes('b', 40_000)]).toEqual([
    true,
    false,
    true,
    true,
  ]);
});
