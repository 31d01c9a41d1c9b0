import { expect, test } from 'vitest';
import { frameOf, shows } from './fixtures/frame';

const rowsOf = (notice, width) =>
  frameOf({ lines: [shows('a')] }, { width, notices: [notice] }).rows.slice(1);

const cause = 'statusline.config.ts is not trusted';
const IN_FULL = 'node ~/.claude/statusline/statusline.cjs';
const LONG = `statusline.config.json: ${'a long cause '.repeat(20)}`.trim();

test('a notice that fits is left as it is', () => {
  expect(rowsOf({ cause, command: 'statusline trust' }, 116)).toEqual([`! ${cause}: run statusline trust`]);
});

test('the cause is cut before the command is', () => {
  expect(rowsOf({ cause, command: 'statusline trust' }, 56)).toEqual([
    '! statusline.config.ts is not tru…: run statusline trust',
  ]);
});

test('a command that leaves the cause no room gets its own row', () => {
  expect(rowsOf({ cause, command: `${IN_FULL} trust` }, 56)).toEqual([
    '! statusline.config.ts is not trusted',
    `! run ${IN_FULL} trust`,
  ]);
});

test.each([
  { cause: LONG, command: 'statusline doctor', others: 2 },
  { cause: LONG, command: `${IN_FULL} doctor`, others: 2 },
  { cause: `${LONG}.`, command: 'statusline add statusline-segment-weather' },
])('at any width that can hold it, the command is whole (%#)', (notice) => {
  const { command } = notice;
  for (let width = command.length; width <= 200; width++) {
    const rows = rowsOf(notice, width);
    expect(rows.at(-1)).toContain(command);
    expect(Math.max(...rows.map((row) => row.length))).toBeLessThanOrEqual(width);
  }
});
