import { expect, test } from 'vitest';
import { adapter } from './adapter';

function cellsWith(padding) {
  const { input } = adapter.parseInput('{}');
  return adapter.open({ input, env: {}, derive: () => ({ statusLine: { padding } }) }).cellsOf(80);
}

test("the host's margin and its padding setting are taken from each side", () => {
  expect([cellsWith(0), cellsWith(3)]).toEqual([76, 70]);
});
