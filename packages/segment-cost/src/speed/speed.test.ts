import { conformance, draw, transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { speed } from './speed';

const first = { messageId: 'first', usage: { input: 40, output: 300 } };

/** 300 tokens in 4 s and two blocks, a minute in a tool, then 100 tokens in 4 s. */
const session = () =>
  transcript()
    .prompt()
    .wait(1000)
    .thinking('Hm', first)
    .wait(3000)
    .call('Bash', {}, first)
    .wait(60_000)
    .result()
    .wait(4000)
    .text('Done', { usage: { input: 40, output: 100 } });

conformance(test, speed(), { transcript: session() });

test('counts each reply once, over the time that the model took', async () => {
  expect(await draw(speed(), { transcript: session() })).toMatchObject({
    text: '50 tok/s',
    data: { input: 10, output: 50, total: 60 },
  });
});

test('can be of the latest replies alone', async () => {
  expect((await draw(speed({ windowS: 30 }), { transcript: session() })).text).toBe('25 tok/s');
});

test('keeps the average of a session with more replies than it remembers', async () => {
  const long = transcript();
  for (let turn = 0; turn < 400; turn++) {
    long
      .prompt()
      .wait(1000)
      .text('Done', { usage: { output: turn < 100 ? 400 : 0 } });
  }
  expect((await draw(speed(), { transcript: long })).text).toBe('100 tok/s');
});

test('takes no room before the first reply', async () => {
  expect((await draw(speed(), { transcript: transcript().prompt() })).status).toBe('empty');
});

test("an earlier model's speed is not the present one's", async () => {
  const session = transcript()
    .prompt()
    .wait(1000)
    .text('', { model: 'claude-haiku-5', usage: { output: 200 } });
  session.record({ type: 'user', message: { content: '<command-name>/model</command-name>' } });
  expect((await draw(speed(), { transcript: session })).status).toBe('empty');
  session
    .prompt()
    .wait(1000)
    .text('', { usage: { output: 50 } });
  expect((await draw(speed(), { transcript: session })).text).toBe('50 tok/s');
});
