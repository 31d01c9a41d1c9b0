import { readFileSync } from 'node:fs';
import { transcript } from 'statusline-kit/testing';
import { describe, expect, test } from 'vitest';
import { session } from '../transcript/fixtures/session';

const MINUTE = 60_000;
const linesOf = (name) =>
  readFileSync(new URL(`../transcript/fixtures/${name}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n');

/** The turn at the builder's clock. `since` is how long ago the host's status changed. */
async function turnOf(builder, state?, since = 0) {
  const { write, refresh } = session();
  write(builder);
  const status = state ? { state, since: builder.now - since } : null;
  return (await refresh({ now: builder.now, status }).turn()).state;
}

describe('recorded sessions', () => {
  const refreshes = linesOf('refreshes').map((line) => JSON.parse(line));
  test.each([...new Set(refreshes.map(({ recording }) => recording))])(
    '%s is right at each refresh',
    async (name) => {
      const { append, refresh } = session();
      const records = linesOf(name);
      let written = 0;
      for (const { now, lines, status, state, calls } of refreshes.filter(
        ({ recording }) => recording === name,
      )) {
        for (; written < lines; written++) append(`${records[written]}\n`);
        const turn = (await refresh({ now, status }).turn()).state;
        expect([lines, turn?.state ?? null, turn?.calls ?? null]).toEqual([lines, state, calls]);
      }
    },
  );
});

describe("with the host's status", () => {
  test('an end in the transcript wins over a busy host', async () => {
    const ended = transcript().prompt().wait(5000).text().end({ backgroundAgents: 1 });
    const turn = await turnOf(ended, 'busy');
    expect(turn).toMatchObject({ state: 'done', endedAt: ended.now, backgroundAgents: 1 });
  });

  test('a new prompt runs while the status catches up, and no longer', async () => {
    expect(await turnOf(transcript().prompt().wait(100), 'idle', MINUTE)).toMatchObject({
      state: 'running',
    });
    expect((await turnOf(transcript().prompt().wait(5000), 'idle', MINUTE)).state).toBe('stopped');
  });

  test('an idle host does not flash stopped while the answer is on its way to disk', async () => {
    const working = transcript().prompt().call('Read').result().wait(9000);
    expect((await turnOf(working, 'idle', 300)).state).toBe('running');
    expect((await turnOf(working, 'idle', 3000)).state).toBe('stopped');
    expect((await turnOf(working, 'idle', -MINUTE)).state).toBe('stopped');
  });

  test('nor when the answer is the only message, which looks like an early Esc until it lands', async () => {
    const asked = transcript().prompt().wait(9000);
    expect((await turnOf(asked, 'idle', 100)).state).toBe('running');
    expect((await turnOf(asked, 'idle', 400)).state).toBe('stopped');
  });

  test('a busy host keeps a silent turn running', async () => {
    expect(
      (
        await turnOf(
          transcript()
            .prompt()
            .call('Bash')
            .wait(300 * MINUTE),
          'busy',
        )
      ).state,
    ).toBe('running');
  });

  test('an answer runs on through Stop hooks, but not through a later command', async () => {
    const answered = transcript().prompt().text().wait(2000);
    expect((await turnOf(answered, 'busy')).state).toBe('running');
    answered.record({ type: 'user', message: { content: '<command-name>/compact</command-name>' } });
    expect((await turnOf(answered, 'busy')).state).toBe('done');
  });
});

describe('from the transcript alone', () => {
  const started = () => transcript().prompt();
  const hookFeedback = {
    type: 'user',
    isMeta: true,
    message: { content: 'Stop hook feedback:\nRun the tests' },
  };
  const oldHost = (output) => ({ stopReason: null, usage: { output } });

  test.each([
    ['an answer', started().text(), 'done'],
    ['end_turn on a thinking block', started().thinking('', { stopReason: 'end_turn' }), 'running'],
    ['end_turn on a call', started().call('Read', {}, { stopReason: 'end_turn' }), 'running'],
    ['an answer cut at the output limit', started().text('So', { stopReason: 'max_tokens' }), 'running'],
    ['a Stop hook that sends the model back', started().text().record(hookFeedback), 'running'],
    [
      "an old host's prompt hook, which does not",
      started()
        .text()
        .record({
          ...hookFeedback,
          message: { content: 'Stop hook feedback:\nPrompt hook condition was not met: No' },
        }),
      'done',
    ],
    ['an error followed by a normal end', started().fail().end(), 'stopped'],
    ['an interrupt after the end', started().text().end().interrupt(), 'done'],
    [
      'ten silent minutes',
      started()
        .call('Bash')
        .wait(10 * MINUTE),
      'running',
    ],
    [
      'twelve silent minutes',
      started()
        .call('Bash')
        .wait(12 * MINUTE),
      'stopped',
    ],
    [
      'half an hour in an agent',
      started()
        .call('Agent')
        .wait(30 * MINUTE),
      'running',
    ],
    ["an old host's remark", started().text('Let me look at the file.', oldHost(8)).wait(20_000), 'running'],
    [
      'the same after a long silence',
      started()
        .text('All fixed.', oldHost(1))
        .wait(2 * MINUTE),
      'done',
    ],
    ["an old host's answer with its final usage", started().text('x'.repeat(400), oldHost(110)), 'done'],
  ])('%s', async (_, builder, state) => {
    expect((await turnOf(builder)).state).toBe(state);
  });

  test('a resumed turn keeps its start and its calls', async () => {
    const builder = started();
    const startedAt = builder.now;
    builder.call('Read').result().wait(1000).text().record(hookFeedback).call('Bash');
    expect(await turnOf(builder)).toMatchObject({ startedAt, calls: 2 });
  });

  test('a model woken with no prompt is in a new turn', async () => {
    const builder = started()
      .call('Read')
      .result()
      .text()
      .end()
      .wait(60 * MINUTE);
    const startedAt = builder.now;
    builder.record({ type: 'user', message: { content: '<command-name>/init</command-name>' } });
    expect(await turnOf(builder.wait(2000).call('Glob'))).toMatchObject({
      state: 'running',
      startedAt,
      calls: 1,
    });
  });
});

describe("a turn's timing that comes late", () => {
  const timing = (durationMs) => ({ type: 'system', subtype: 'turn_duration', durationMs });
  const next = () => transcript().prompt().wait(5000).text().prompt().wait(1000);

  test('does not end the next turn, which still ends by its own', async () => {
    const builder = next().record(timing(1000));
    expect((await turnOf(builder, 'busy')).state).toBe('running');
    expect((await turnOf(builder.text().end(), 'busy')).state).toBe('done');
  });

  test('nor a turn that is in the middle of a call', async () => {
    expect((await turnOf(next().call('Bash').record(timing(600_000)))).state).toBe('running');
  });
});
