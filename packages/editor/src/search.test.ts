import { builtIns } from '@statusline-kit/config';
import { expect, test } from 'vitest';
import { search, termsOfOffer } from './search';

const offers = [...builtIns].map(([name, { definition }]) => ({
  factory: { kind: 'built-in', name },
  definition,
}));

test.each([
  ['pr', 'pull-request'],
  ['PR', 'pull-request'],
  ['rate limit', 'limits'],
  ['rate limits', 'limits'],
  ['quota', 'limits'],
  ['branch', 'git'],
  ['time left', 'eta'],
  ['cwd', 'directory'],
  ['context', 'context'],
  ['hit ratio', 'cache'],
  ['stashes', 'git'],
])('"%s" finds %s first', (query, name) => {
  expect(search(offers, query, termsOfOffer)[0].definition.name).toBe(name);
});
