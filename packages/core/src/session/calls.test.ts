import { transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { sessionOf } from './fixtures/replay';

const started = () => transcript().prompt();
const runningOf = (builder) => sessionOf(builder).tools.running.map(({ name }) => name);

test('a call that is written after its result is finished, and counted once', () => {
  const builder = started().result({ id: 'a', failed: true }).call('Read', {}, { id: 'a' });
  const session = sessionOf(builder.call('Read', {}, { id: 'a' }).result({ id: 'a' }));
  expect(session.tools).toEqual({ running: [], finished: [{ name: 'Read', count: 1, failed: 1 }] });
  expect(session.turn.calls).toBe(1);
});

test.each([
  ['a compaction', (builder) => builder.compact({ auto: true })],
  ["the model's next thought", (builder) => builder.thinking()],
])('a call with no result is over at %s, and is counted if the result does come', (_, proof) => {
  const builder = proof(started().call('Agent'));
  expect(sessionOf(builder)).toMatchObject({ tools: { running: [] }, jobs: [{ state: 'unknown' }] });
  expect(sessionOf(builder.result())).toMatchObject({
    tools: { finished: [{ name: 'Agent', count: 1 }] },
    jobs: [{ state: 'done' }],
  });
});

test("a call outlasts its message's other results, but not the next message", () => {
  const message = { messageId: 'one' };
  const builder = started()
    .call('Bash', {}, message)
    .call('Read', {}, { ...message, id: 'b' })
    .result({ id: 'b' });
  expect(runningOf(builder.call('Grep', {}, message))).toEqual(['Bash', 'Grep']);
  expect(runningOf(builder.result({ id: 'toolu_5' }).call('Edit'))).toEqual(['Edit']);
});

test("a subagent's records in the session's file change nothing", () => {
  const content = [{ type: 'tool_use', id: 'a', name: 'Read' }];
  expect(runningOf(started().record({ type: 'assistant', isSidechain: true, message: { content } }))).toEqual(
    [],
  );
});

test('Claude waits while the host says so, or a question is open', () => {
  const builder = started().call('Write');
  const { now } = builder;
  const status = { state: 'waiting', since: now, waitingFor: 'permission prompt' };
  expect(sessionOf(builder).waiting).toBeNull();
  expect(sessionOf(builder, status).waiting).toEqual({ for: 'permission prompt', since: now });
  builder.result().call('AskUserQuestion');
  expect(sessionOf(builder).waiting).toEqual({ for: 'input needed', since: now });
  expect(sessionOf(builder.wait(5000), 'busy').waiting).toBeNull();
});
