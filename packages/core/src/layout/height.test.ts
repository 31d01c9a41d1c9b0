import { expect, test } from 'vitest';
import { frameOf, shows } from './fixtures/frame';

const rowsOf = (lines, options) => frameOf({ lines }, { maxRows: 2, ...options }).rows;

test('lines past the limit join the last row, and are the first to leave it', () => {
  const lines = [[shows('one')], [shows('two', { priority: 10 })], [shows('three')], [shows('four')]];
  expect(rowsOf(lines)).toEqual(['one', 'two · three · four']);
  expect(rowsOf(lines, { width: 14 })).toEqual(['one', 'two · three']);
});

test('a line with nothing to show takes no row', () => {
  expect(rowsOf([[shows(null)], [shows('one')], [shows('two')]])).toEqual(['one', 'two']);
});

test('a segment gives up its lower rows before a later line loses its own', () => {
  const lines = [[shows({ rows: ['a', 'b', 'c'] })], [shows('last')]];
  expect(rowsOf(lines)).toEqual(['a', 'last']);
  expect(rowsOf(lines, { maxRows: 3 })).toEqual(['a', 'b', 'last']);
});

test('so does a fill its rows beneath', () => {
  const lines = [[shows({ fill: 'bar', below: 'legend', minWidth: 3 })], [shows('last')]];
  expect(rowsOf(lines)).toEqual(['bar', 'last']);
  expect(rowsOf(lines, { maxRows: 3 })).toEqual(['bar', 'legend', 'last']);
});

test('a notice takes a spare row, or else the last', () => {
  const [lines, notices] = [
    [[shows('one')], [shows('two')]],
    [{ cause: 'first' }, { cause: 'second' }],
  ];
  expect(rowsOf(lines, { notices })).toEqual(['one', '! first']);
  expect(rowsOf(lines, { notices, maxRows: 3 })).toEqual(['one', 'two', '! first']);
});

test('a fill keeps half of its row from the lines that join it', () => {
  const bar = shows(({ width }) => ({ fill: '#'.repeat(width), minWidth: 1 }));
  const lines = [[bar], [shows('short'), shows('much too long')]];
  expect(rowsOf(lines, { maxRows: 1, width: 30 })).toEqual([`${'#'.repeat(22)} · short`]);
});
