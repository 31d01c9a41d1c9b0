import { expect, test } from 'vitest';
import { claude } from './adapter';

function cellsWith(COLUMNS, padding = 0) {
  const { input } = claude.parseInput('{}');
  return claude.open({ input, env: { COLUMNS }, derive: () => ({ statusLine: { padding } }) }).cells();
}

test.each([undefined, '0', 'abc', '-5'])('with COLUMNS=%s the width is unknown', (columns) => {
  expect(cellsWith(columns)).toBeNull();
});

test("the host's margin and its padding setting are taken from each side", () => {
  expect([cellsWith('80'), cellsWith('80', 3)]).toEqual([76, 70]);
});
