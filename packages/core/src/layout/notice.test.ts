import { expect, test } from 'vitest';
import { frameOf, shows } from './fixtures/frame';

const rowsOf = (notice, width) =>
  frameOf({ lines: [shows('a')] }, { width, notices: [notice] }).rows.slice(1);

const IN_FULL = 'node ~/.claude/statusline/statusline.cjs';
const LONG = `statusline.config.json: ${'a long cause '.repeat(20)}`.trim();

test('a notice that fits is left as it is', () => {
  const notice = 'config.ts is not trusted: run statusline trust';
  expect(rowsOf(notice, 116)).toEqual([`! ${notice}`]);
});

test('the cause is cut before the command is', () => {
  expect(rowsOf('statusline.config.ts is not trusted: run statusline trust', 56)).toEqual([
    '! statusline.config.ts is not tru…: run statusline trust',
  ]);
});

test('a command that leaves the cause no room gets its own row', () => {
  expect(rowsOf(`statusline.config.ts is not trusted: run ${IN_FULL} trust`, 56)).toEqual([
    '! statusline.config.ts is not trusted',
    `! run ${IN_FULL} trust`,
  ]);
});

test.each([
  [`${LONG} (+2 more: run statusline doctor)`, 'statusline doctor'],
  [`${LONG} (+2 more: run ${IN_FULL} doctor)`, `${IN_FULL} doctor`],
  [`${LONG}. Run: statusline add statusline-segment-weather`, 'statusline add statusline-segment-weather'],
  [`${LONG}. Run: statusline add weather (+1 more: run statusline doctor)`, 'statusline doctor'],
  [`${LONG}. Upgrade, then run: ${IN_FULL} install`, `${IN_FULL} install`],
])('at any width that can hold it, the command is whole (%#)', (notice, command) => {
  for (let width = command.length; width <= 200; width++) {
    const rows = rowsOf(notice, width);
    expect(rows.at(-1)).toContain(command);
    expect(Math.max(...rows.map((row) => row.length))).toBeLessThanOrEqual(width);
  }
});
