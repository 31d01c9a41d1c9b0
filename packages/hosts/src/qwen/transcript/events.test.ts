import { type Fields, type Session, sessionAt, sessionReducer } from '@statusline-kit/core';
import { describe, expect, it } from 'vitest';
import { call, prompt, reply, result, system, telemetry } from '../fixtures/session';
import { transcriptFormat } from './events';

const { eventsOf } = transcriptFormat;

function sessionOf(...records: Fields[]): Session {
  const events = [prompt(0, 'Go'), ...records].flatMap(eventsOf);
  return sessionAt(events.reduce(sessionReducer.step, sessionReducer.initial()), 10_000);
}

const shell = reply(1000, [{ text: 'Testing.' }, call('a', 'run_shell_command', { command: 'npm test' })]);
const agent = reply(1000, [call('a', 'agent', { subagent_type: 'Explore', description: 'Find it' })]);
const answer = reply(3000, [{ text: 'Hm.', thought: true }, { text: 'Done.' }]);

function errors(count: number, status: number | undefined, message: string, fields: Fields = {}): Fields[] {
  const error = {
    status_code: status,
    error_type: 'Error',
    error_message: `${status} ${message}`,
    ...fields,
  };
  return Array.from({ length: count }, () => telemetry(2000, 'api_error', error));
}

describe('a turn', () => {
  it('runs while a call is open, and claims no wait', () => {
    expect(sessionOf(shell)).toMatchObject({
      turn: { state: 'running' },
      waiting: null,
      tools: { running: [{ name: 'Bash', target: 'npm test' }] },
    });
  });

  it('is done at a reply with no call', () => {
    expect(sessionOf(shell, result(2000, 'a', 'Exit Code: 1', 'error'), answer)).toMatchObject({
      turn: { state: 'done', endedAt: 3000 },
      tools: { finished: [{ name: 'Bash', count: 1, failed: 1 }] },
    });
  });

  it('goes on when the person steers it', () => {
    const steering = prompt(2500, 'Faster', 'mid_turn_user_message');
    expect(sessionOf(shell, result(2000, 'a', 'ok'), steering).turn).toMatchObject({
      startedAt: 0,
      calls: 1,
    });
  });

  it('is stopped by a cancelled call, which is not counted', () => {
    expect(sessionOf(shell, result(2000, 'a', 'Not allowed', 'cancelled'))).toMatchObject({
      turn: { state: 'stopped', failure: null },
      tools: { running: [], finished: [] },
    });
  });

  it('is stopped by a reply that was cut off before its usage', () => {
    expect(sessionOf(reply(1000, [{ text: 'Well', thought: true }], null)).turn?.state).toBe('stopped');
  });

  it('is stopped when Esc pauses its goal', () => {
    const snapshot = { goal: { status: 'paused', lastReason: 'Interrupted by the user.' } };
    expect(sessionOf(system(1000, 'goal_state', { cause: 'pause', snapshot })).turn?.state).toBe('stopped');
  });

  it('waits while a question is open', () => {
    const question = reply(1000, [call('a', 'ask_user_question', { questions: [] })]);
    expect(sessionOf(question).waiting).toEqual({ for: 'input needed', since: 1000 });
  });
});

describe('a failed request', () => {
  it.each([
    [1, 401, 'Bad key', 'sign-in needed'],
    [1, 402, 'Pay up', 'no credit'],
    [1, 429, 'Your quota is exhausted, and will reset at noon', 'plan limit'],
    [2, 400, 'Over the maximum context length', 'context too long'],
    [7, 500, 'Oops', 'API error 500'],
    [7, undefined, 'Connection error', 'API error'],
    [77, 429, 'Slow down', 'rate limit'],
  ])('ends the turn at attempt %i with status %s', (count, status, message, failure) => {
    expect(sessionOf(...errors(count - 1, status, message)).turn?.state).toBe('running');
    expect(sessionOf(...errors(count, status, message)).turn).toMatchObject({ state: 'stopped', failure });
  });

  it('is an interrupt when an old version aborted it', () => {
    const aborted = telemetry(2000, 'api_error', { error_message: 'Request was aborted.' });
    expect(sessionOf(aborted).turn).toMatchObject({ state: 'stopped', failure: null });
  });

  it("is not the turn's when a subagent made it", () => {
    const ofAgent = errors(1, 401, 'Bad key', { prompt_id: 'qwen-session#Explore-a#0' });
    expect(sessionOf(agent, ...ofAgent).turn?.state).toBe('running');
  });
});

describe('tools', () => {
  it('keeps the list that todo_write sets', () => {
    const todos = [{ id: 'x', content: 'Test', status: 'in_progress' }];
    expect(sessionOf(reply(1000, [call('a', 'todo_write', { todos })])).tasks).toMatchObject([
      { text: 'Test' },
    ]);
  });

  it('names the tool that tool_call runs', () => {
    const wrapped = call('a', 'tool_call', { name: 'mcp__docs__find', arguments: { query: 'hooks' } });
    expect(sessionOf(reply(1000, [wrapped])).tools.running).toMatchObject([
      { name: 'mcp__docs__find', target: 'hooks' },
    ]);
  });

  it('follows a background agent from its launch to its notice, and when it is resumed', () => {
    const launched = [
      agent,
      result(2000, 'a', 'Background agent launched.\ntask_id: Explore-a (id)'),
      answer,
    ];
    const notice =
      '<task-notification><task-id>Explore-a</task-id><status>completed</status></task-notification>';
    const ended = [...launched, prompt(4000, notice, 'notification')];
    const resumed = [...ended, result(5000, 'b', 'Background task "Explore-a" resumed.')];
    expect(sessionOf(...launched).jobs).toMatchObject([{ name: 'Explore', state: 'running' }]);
    expect(sessionOf(...ended)).toMatchObject({
      turn: { origin: 'notification' },
      jobs: [{ state: 'done' }],
    });
    expect(sessionOf(...resumed).jobs).toMatchObject([{ state: 'running' }]);
  });
});

describe('usage and context', () => {
  it.each([
    ['within', 100],
    ['beside', 60],
  ])('counts cached tokens once, and thoughts that are %s the reply', (_, candidatesTokenCount) => {
    const counts = { promptTokenCount: 900, cachedContentTokenCount: 700, totalTokenCount: 1000 };
    const usageMetadata = { ...counts, candidatesTokenCount, thoughtsTokenCount: 40 };
    expect(eventsOf({ ...answer, usageMetadata })[0]).toMatchObject({
      usage: { input: 200, cacheRead: 700, output: 100 },
      context: { request: { total: 900 } },
    });
  });

  it('starts the context afresh from what a compaction leaves', () => {
    const info = { originalTokenCount: 9000, newTokenCount: 2000, triggerReason: 'token_limit' };
    const compressedHistory = [{ role: 'user', parts: [{ text: 'So far' }] }];
    expect(eventsOf(system(0, 'chat_compression', { info, compressedHistory }))[0]).toMatchObject({
      type: 'compaction',
      auto: true,
      preTokens: 9000,
      postTokens: 2000,
      context: { isEmptied: true, entries: [{ owner: 'summary' }] },
    });
  });

  it('does not weigh an image by its bytes', () => {
    const message = { parts: [{ inlineData: { data: 'A'.repeat(9000) } }] };
    const [entry] = eventsOf({ type: 'user', message })[0]?.context?.entries ?? [];
    expect(entry).toMatchObject({ owner: 'prompts', images: 1 });
    expect(entry?.bytes).toBeLessThan(100);
  });
});

it('reads odd records without throwing', () => {
  const parts = [null, 7, { functionCall: {} }, { functionResponse: { response: 3 } }, { text: 4 }];
  for (const type of ['user', 'assistant', 'tool_result', 'system', 9])
    for (const odd of [null, 'text', [], { parts }]) {
      const fields = { type, message: odd, systemPayload: odd, toolCallResult: odd, usageMetadata: odd };
      for (const subtype of [undefined, 'chat_compression'])
        expect(() => JSON.stringify(eventsOf({ ...fields, subtype }))).not.toThrow();
    }
});
