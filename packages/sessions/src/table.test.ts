import { measureRow } from '@statusline-kit/core/internal';
import { expect, test } from 'vitest';
import { windowTable } from './table';

const now = 1_000_000;
const working = {
  id: '5e551011-0000',
  host: 'claude',
  name: 'Move the billing jobs',
  cwd: '/work/api',
  branch: 'main',
  state: 'working',
  waitingFor: null,
  since: now - 130_000,
  progress: 0.349,
  remainingS: 170,
  usd: 1.5,
  contextPercent: 24,
};
const waiting = { ...working, name: '로그인 수정', state: 'waiting', waitingFor: 'input needed' };
const unknown = {
  ...working,
  name: null,
  cwd: null,
  branch: null,
  state: 'idle',
  usd: null,
  contextPercent: null,
};
const table = (windows, columns = Infinity, hasColor = false) =>
  windowTable(windows, { now, columns, hasColor });

test('lines its columns up, and marks what is unknown', () => {
  expect(table([waiting, working, unknown])).toEqual([
    'NAME                   FOLDER  BRANCH  STATE                  WHERE     FOR  PROGRESS  LEFT   COST  CONTEXT',
    '로그인 수정            api     main    waiting: input needed  -      2m 10s       34%     -  $1.50      24%',
    'Move the billing jobs  api     main    working                -      2m 10s       34%   ~2m  $1.50      24%',
    '5e551011               -       -       idle                   -      2m 10s         -     -      -        -',
  ]);
});

test('fits every width, and keeps the state longest', () => {
  for (let columns = 1; columns <= 110; columns++) {
    for (const row of table([waiting, working], columns, true))
      expect(measureRow(row)).toBeLessThanOrEqual(columns);
  }
  expect(table([working], 8)).toEqual(['STATE', 'working']);
});

test('names and branches stay text', () => {
  const hostile = 'a\x1b[2Jb\nc\u202ed';
  const [, row] = table([{ ...working, name: hostile, branch: hostile, cwd: hostile, waitingFor: hostile }]);
  expect(row).toMatch(/^ab cd +ab cd +ab cd +working: ab cd /);
});

test('names the agents once there is another than Claude Code', () => {
  const rows = table([working, { ...working, host: 'codex' }], 80).map((row) => row.split(/ {2,}/)[1]);
  expect(rows).toEqual(['AGENT', 'claude', 'codex']);
});
