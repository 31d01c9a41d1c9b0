import { appendFileSync, mkdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { conformance, draw, transcript } from 'statusline-kit/testing';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { tokens } from './tokens';

const NOW = Date.UTC(2026, 0, 15, 12);
const message = (messageId, output = 50, input = 100) =>
  String(transcript().text('', { messageId, usage: { input, output } }));
const messages = (count) => Array.from({ length: count }, (_, at) => message(`msg_${at}`)).join('');

function session() {
  const home = scratch();
  const path = join(home, 'session.jsonl');
  const agent = (name) => join(home, 'session', 'subagents', `agent-${name}.jsonl`);
  mkdirSync(join(home, 'session', 'subagents'), { recursive: true });
  const totals = async (scenario = {}) =>
    (await draw(tokens(), { home, now: NOW, input: { transcript_path: path }, ...scenario })).data;
  return { path, agent, totals };
}

const usage = { input: 1200, output: 48_000, cacheRead: 2_100_000, cacheWrite: 96_000 };
const busy = { transcript: transcript().prompt().text('Done.', { usage }) };

conformance(test, tokens(), busy);

test('shows the four totals, and fewer in a narrow row', async () => {
  expect(await draw(tokens(), busy)).toMatchObject({
    text: 'in 1.2k out 48k cache read 2.1M write 96k',
    data: { ...usage, partial: false },
  });
  expect((await draw(tokens(), { ...busy, width: 30 })).text).toBe('in 1.2k out 48k cache 2.2M');
  expect((await draw(tokens(), { ...busy, width: 12 })).text).toBe('tok 2.2M');
  expect((await draw(tokens({ cache: false }), { ...busy, config: { locale: 'ko' } })).text).toBe(
    '입력 1.2k 출력 48k',
  );
});

test('shows nothing before the first response', async () => {
  expect((await draw(tokens(), { transcript: transcript().prompt() })).status).toBe('empty');
});

describe('a message counts once', () => {
  test.each([[[50, 50, 50]], [[1, 1, 50]]])(
    'when its records say %j, in separate refreshes',
    async (outputs) => {
      const { path, totals } = session();
      for (const output of outputs) {
        appendFileSync(path, message('msg_a', output));
        expect(await totals()).toMatchObject({ input: 100, output });
      }
    },
  );

  test("when another's records lie between its own", async () => {
    const { path, totals } = session();
    writeFileSync(path, message('a', 1) + message('b', 1) + message('a') + message('b'));
    expect(await totals()).toMatchObject({ input: 200, output: 100 });
  });

  test('when the host writes it again much later', async () => {
    const { path, totals } = session();
    writeFileSync(path, messages(500) + messages(500));
    expect(await totals()).toMatchObject({ input: 50_000 });
  });

  test("when a subagent's file repeats it", async () => {
    const { path, agent, totals } = session();
    writeFileSync(path, messages(3));
    writeFileSync(agent('fork'), messages(3) + message('own'));
    expect(await totals()).toMatchObject({ input: 400 });
  });
});

describe('subagents', () => {
  test('are followed as their files grow, are replaced and go', async () => {
    const { path, agent, totals } = session();
    writeFileSync(path, message('main'));
    writeFileSync(agent('a'), message('a1'));
    expect((await totals()).input).toBe(200);
    appendFileSync(agent('a'), message('a2'));
    expect((await totals({ settle: false })).input).toBe(300);
    writeFileSync(agent('a'), message('a3', 1, 7));
    expect((await totals()).input).toBe(107);
    rmSync(agent('a'));
    expect((await totals()).input).toBe(100);
  });

  function crowded() {
    const { path, agent, totals } = session();
    writeFileSync(path, message('main'));
    for (let at = 1; at <= 200; at++) {
      writeFileSync(agent(at), message(`agent_${at}`));
      utimesSync(agent(at), at, at);
    }
    return { agent, totals };
  }

  test('by the hundred are each followed at once, however long ago they finished', async () => {
    const { agent, totals } = crowded();
    expect(await totals()).toMatchObject({ input: 20_100, partial: false });
    appendFileSync(agent(200), message('recent'));
    appendFileSync(agent(1), message('resumed'));
    expect(await totals({ settle: false })).toMatchObject({ input: 20_300, partial: false });
    expect((await totals({ now: NOW + 60_000 })).input).toBe(20_300);
  });

  test('with too much for one refresh are partial until they have been read', async () => {
    const { agent, totals } = crowded();
    const filler = String(transcript().record({ type: 'progress', data: 'x'.repeat(1e6) }));
    writeFileSync(agent('long'), filler.repeat(24) + message('last'));
    expect((await totals({ settle: false })).partial).toBe(true);
    expect(await totals()).toMatchObject({ input: 20_200, partial: false });
  });

  test('by the hundred are joined by a new one at once', async () => {
    const { agent, totals } = crowded();
    await totals();
    writeFileSync(agent('new'), message('new'));
    expect(await totals({ settle: false })).toMatchObject({ input: 20_200, partial: false });
  });
});

test('a transcript too long for one refresh is marked as a lower bound until it is read', async () => {
  const { path, totals } = session();
  const filler = String(transcript().record({ type: 'progress', data: 'x'.repeat(1e6) }));
  writeFileSync(path, message('first') + filler.repeat(24) + message('last'));
  expect((await totals({ settle: false })).partial).toBe(true);
  expect(await totals()).toMatchObject({ input: 200, partial: false });
});

test('can count the latest request alone, with the shares that the cache took', async () => {
  expect((await draw(tokens({ scope: 'request' }))).data).toMatchObject({
    input: 500,
    cached: 47_500,
    total: 48_350,
    hitPercent: expect.closeTo(96.8, 1),
    writePercent: 3.125,
  });
});

describe('behind a gateway that gives every reply one id', () => {
  const replies = (...inputs) =>
    inputs.reduce((builder, blocks) => {
      for (const input of blocks)
        builder.call('Read', {}, { messageId: 'same', usage: { input, output: 50 } });
      return builder.result();
    }, transcript().prompt());

  test.each([
    ['each reply counts', [[100], [200], [300]]],
    ['a reply that goes on after one of its own results counts once', [[100], [100], [200], [300, 300]]],
    [
      'a placeholder gives way to the true size',
      [
        [0, 100],
        [0, 200],
        [1, 300],
      ],
    ],
  ])('%s', async (_, inputs) => {
    expect((await draw(tokens(), { transcript: replies(...inputs) })).data).toMatchObject({
      input: 600,
      output: 150,
    });
  });
});

test("an advisor's tokens count once, beside the reply's own", async () => {
  const pass = (type, input_tokens, output_tokens) => ({ type, input_tokens, output_tokens });
  const iterations = [
    pass('message', 1, 200),
    pass('advisor_message', 150_000, 7000),
    pass('message', 1, 300),
  ];
  const block = {
    type: 'assistant',
    message: { id: 'a', usage: { input_tokens: 2, output_tokens: 500, iterations } },
  };
  const { data } = await draw(tokens(), { transcript: transcript().record(block).record(block) });
  expect(data).toMatchObject({ input: 150_002, output: 7500 });
});

test("a side question's copy of its parent's reply counts once, under any request id", async () => {
  const { path, agent, totals } = session();
  const reply = (id, requestId, input) =>
    `${JSON.stringify({ ...JSON.parse(message(id, 10, input)), requestId })}\n`;
  writeFileSync(path, reply('msg_1', 'req_1', 100));
  writeFileSync(agent('aside_question-1'), reply('msg_1', 'req_2', 5000) + reply('msg_2', 'req_3', 7));
  expect(await totals()).toMatchObject({ input: 107, output: 20, hitPercent: null });
});
