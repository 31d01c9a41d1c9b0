import { expect, test, vi } from 'vitest';
import { memoize } from './memoize';

test('an answer is remembered, until too many others have come', () => {
  const compute = vi.fn((key) => key.length);
  const lengthOf = memoize(compute);
  expect([lengthOf(''), lengthOf('')]).toEqual([0, 0]);
  expect(compute).toHaveBeenCalledTimes(1);
  for (let key = 0; key < 1000; key++) lengthOf(String(key));
  lengthOf('');
  expect(compute).toHaveBeenCalledTimes(1002);
});

test('a long text is not kept', () => {
  const compute = vi.fn((key) => key.length);
  const lengthOf = memoize(compute);
  for (const _ of [1, 2]) lengthOf('x'.repeat(1000));
  expect(compute).toHaveBeenCalledTimes(2);
});
