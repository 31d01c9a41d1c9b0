import { draw, transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { compactions } from './compactions';

test('counts compactions by who began them, and the tokens that they freed', async () => {
  const session = transcript()
    .prompt()
    .compact({ auto: true })
    .compact({ preTokens: 9000, postTokens: 1000 });
  expect(await draw(compactions(), { transcript: session })).toMatchObject({
    text: 'compacted 2x',
    data: { count: 2, auto: 1, manual: 1, reclaimed: 155_000 },
  });
});

test('takes no room before the first', async () => {
  expect((await draw(compactions(), { transcript: transcript().prompt() })).text).toBe('');
});
