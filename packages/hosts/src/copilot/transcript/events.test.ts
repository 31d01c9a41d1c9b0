import { sessionAt, sessionReducer } from '@statusline-kit/core';
import { describe, expect, test } from 'vitest';
import { Log } from '../fixtures/session';
import { transcriptFormat } from './events';

const eventsOf = (log) => log.records.flatMap(transcriptFormat.eventsOf);
const sessionOf = (log) =>
  sessionAt(eventsOf(log).reduce(sessionReducer.step, sessionReducer.initial()), log.now);
const working = () => new Log().prompt('Publish it').call('a', 'bash', { command: 'npm publish' });
const COMMAND = { toolTelemetry: { properties: { executionMode: 'sync' } } };

describe('a turn', () => {
  test('runs over several requests, and ends with a reply that asks for no tool', () => {
    const log = working().result('a', 'ok').add('assistant.turn_end').add('assistant.turn_start');
    expect(sessionOf(log).turn).toMatchObject({ state: 'running', calls: 1 });
    expect(sessionOf(log.reply('Published.')).turn).toMatchObject({ state: 'done', endedAt: log.now });
  });

  test('goes on after a part of a reply, and after one that was cut short', () => {
    const part = { model: 'm', content: 'First,', chunkIndex: 0, chunkCount: 2 };
    const usage = { inputTokens: 9, outputTokens: 9, finishReason: 'length' };
    expect(sessionOf(new Log().prompt('Go').add('assistant.message', part)).turn.state).toBe('running');
    expect(sessionOf(new Log().prompt('Go').add('session.usage_record', { usage })).turn.state).toBe(
      'running',
    );
  });

  test.each([{ delivery: 'steering' }, { source: 'autopilot', isAutopilotContinuation: true }])(
    'is still the same one after a prompt with %j',
    (fields) => {
      const log = working().result('a', 'ok').reply('Done?').prompt('More', fields);
      expect(sessionOf(log).turn).toMatchObject({ state: 'running', calls: 1 });
    },
  );

  test('begins afresh for a queued prompt', () => {
    const log = working().result('a', 'ok').reply('Done.').prompt('Next', { delivery: 'queued' });
    expect(sessionOf(log).turn).toMatchObject({ state: 'running', calls: 0, startedAt: log.now });
  });

  test('ends in autopilot when the task is complete', () => {
    expect(sessionOf(working().add('session.task_complete', { success: true })).turn.state).toBe('done');
  });

  test.each(['abort', 'session.shutdown', 'session.resume'])(
    'is stopped by %s, unless it was done',
    (type) => {
      expect(sessionOf(working().ask('a').add(type))).toMatchObject({
        turn: { state: 'stopped' },
        waiting: null,
      });
      expect(sessionOf(new Log().turn(1, 10).add(type)).turn.state).toBe('done');
    },
  );

  test.each([
    [{ errorType: 'quota' }, 'plan limit'],
    [{ errorType: 'rate_limit', errorCode: 'user_weekly_rate_limited' }, 'plan limit'],
    [{ errorType: 'rate_limit' }, 'rate limit'],
    [{ errorType: 'authentication' }, 'sign-in needed'],
    [{ errorType: 'context_limit' }, 'context too long'],
    [{ errorType: 'query', statusCode: 400 }, 'API error 400'],
  ])('fails on %j', (error, failure) => {
    const log = working().add('session.error', { ...error, originatingMessageId: 'prompt' });
    expect(sessionOf(log).turn).toMatchObject({ state: 'stopped', failure });
  });

  test('survives an error of the session as a whole', () => {
    expect(sessionOf(working().add('session.error', { errorType: 'mcp' })).turn.state).toBe('running');
  });

  test("is not woken by a request for a title, or by the person's own shell command", () => {
    const log = new Log().turn(1, 10).result('own', 'hi', { isUserRequested: true });
    log.add('session.usage_record', { usage: { interactionType: 'conversation-background' } });
    expect(sessionOf(log).turn).toMatchObject({ state: 'done', calls: 1 });
  });
});

describe('a permission prompt', () => {
  test('holds the turn for any time, until every one has its answer', () => {
    const log = working().ask('a').wait(5).ask('b');
    const since = log.now;
    expect(sessionOf(log.allow('a').wait(7200))).toMatchObject({
      turn: { state: 'running' },
      waiting: { for: 'permission prompt', since },
    });
    expect(sessionOf(log.allow('b'))).toMatchObject({ turn: { state: 'running' }, waiting: null });
  });

  test("of a subagent is the session's", () => {
    expect(sessionOf(working().asAgent('one', (log) => log.ask('b'))).waiting).not.toBeNull();
  });

  test('that a hook has answered is no wait', () => {
    const log = working().add('permission.requested', { requestId: 'r', resolvedByHook: true });
    expect(sessionOf(log).waiting).toBeNull();
  });
});

test.each([
  ['view', { path: 'a.ts' }, 'Read', { file_path: 'a.ts' }],
  ['create', { path: 'a.ts', file_text: 'x' }, 'Write', { file_path: 'a.ts', content: 'x' }],
  ['edit', { path: 'a.ts', old_str: 'x' }, 'Edit', { file_path: 'a.ts', old_string: 'x' }],
  ['apply_patch', '*** Begin Patch\n*** Update File: a.ts\n', 'Edit', { file_path: 'a.ts' }],
  ['task', { agent_type: 'explore' }, 'Agent', { subagent_type: 'explore' }],
  ['ask_user', { message: 'Which?' }, 'AskUserQuestion', { questions: [{ question: 'Which?' }] }],
  ['constructor', { toString: 1 }, 'constructor', { toString: 1 }],
])("%s has Claude Code's name and input", (tool, sent, name, input) => {
  expect(eventsOf(new Log().call('a', tool, sent)).at(-1)).toMatchObject({ type: 'tool-call', name, input });
});

test('a tool of an MCP server is named for that', () => {
  const log = new Log().reply('', [{ name: 'my-docs-find', mcpServerName: 'my-docs', mcpToolName: 'find' }]);
  expect(eventsOf(log).at(-1).name).toBe('mcp__my-docs__find');
});

test('a command that exits with an error has failed, and one that was refused never ran', () => {
  const log = working().result('a', 'no', { ...COMMAND, shellExecution: { exitCode: 2 } });
  log.call('b', 'bash', {}).result('b', '', { success: false, error: { code: 'denied' } });
  expect(sessionOf(log).tools.finished).toEqual([{ name: 'Bash', count: 1, failed: 1 }]);
});

describe('work that is handed over', () => {
  const delegating = () => new Log().prompt('Find it').call('a', 'task', { agent_type: 'explore' });
  const notice = (log, kind) => log.add('system.notification', { kind });

  test("leaves the session's turn and tools alone", () => {
    const log = delegating().asAgent('one', (agent) => agent.turn(2, 10).add('abort'));
    expect(sessionOf(log)).toMatchObject({
      turn: { state: 'running', calls: 1 },
      tools: { running: [{ name: 'Agent' }], finished: [] },
      jobs: [{ name: 'explore', state: 'running' }],
    });
  });

  test('outlives its turn, wakes another with its report, and can be given more', () => {
    const log = delegating()
      .result('a', 'Agent started in background with agent_id: one. Wait.')
      .reply('Sent.');
    const { promptedAt, jobs } = sessionOf(log);
    expect(jobs).toMatchObject([{ name: 'explore', backgroundId: 'one', state: 'running' }]);
    log.wait(60).asAgent('one', (agent) => agent.add('subagent.completed'));
    notice(log, { type: 'agent_idle', agentId: 'one' });
    log.add('assistant.message', { toolRequests: [{ toolCallId: 'own', name: 'read_agent' }] });
    expect(sessionOf(log)).toMatchObject({
      promptedAt,
      turn: { state: 'running', origin: 'notification', calls: 0 },
      jobs: [{ state: 'done' }],
    });
    expect(sessionOf(log.call('b', 'write_agent', { agent_id: 'one' })).jobs).toMatchObject([
      { state: 'running' },
    ]);
  });

  test.each([
    '<command started in background with shellId: dev>',
    '<command started in detached background with shellId: dev>',
    'building\n<command with shellId: dev is still running after 30 seconds. Look again.>',
  ])('goes on after %j, and its notice begins no turn in the middle of one', (text) => {
    const log = working().result('a', text, COMMAND);
    expect(sessionOf(log).jobs).toMatchObject([{ kind: 'shell', backgroundId: 'dev', state: 'running' }]);
    expect(sessionOf(notice(log, { shellId: 'dev', exitCode: 1 }))).toMatchObject({
      turn: { origin: 'human' },
      jobs: [{ state: 'failed' }],
    });
  });

  test.each([
    ['stop_bash', '<command with id: dev stopped>', 'stopped'],
    ['read_bash', '<shellId: dev completed with exit code 0>', 'done'],
  ])('is ended by %s', (tool, text, state) => {
    const log = working().result('a', '<command started in background with shellId: dev>', COMMAND);
    log.call('b', tool, { shellId: 'dev' }).result('b', text, { shellExecution: { exitCode: 0 } });
    expect(sessionOf(log).jobs).toMatchObject([{ state }]);
  });
});

test('only a compaction that holds the session up is shown, and only one that succeeds is counted', () => {
  const starting = (trigger) => working().add('session.compaction_start', { trigger });
  expect(sessionOf(starting('threshold')).compacting).toBe(false);
  expect(sessionOf(starting('manual')).compacting).toBe(true);
  const failed = starting('manual').add('session.compaction_complete', { success: false });
  expect(sessionOf(failed).compacting).toBe(false);
  expect(eventsOf(failed).at(-1).type).toBe('other');
});

describe('todos', () => {
  const planned = () =>
    new Log().prompt('Go').sql(`-- it's the plan
      INSERT INTO todos (title, id, description) VALUES
        ('Reading Jo''s notes; all (both)', 'a', 'delete from todos'), ("Testing", 'b', NULL);
      INSERT INTO todo_deps VALUES ('b', 'a')`);
  const statusesOf = (log) => sessionOf(log).tasks.map(({ id, status }) => `${id} ${status}`);

  test('are read from the SQL that made them', () => {
    expect(sessionOf(planned()).tasks.map(({ text }) => text)).toEqual([
      "Reading Jo's notes; all (both)",
      'Testing',
    ]);
  });

  test.each([
    [
      "UPDATE todos SET status = 'in_progress', updated_at = datetime('now') WHERE id = 'b';",
      ['a pending', 'b in_progress'],
    ],
    ["update todos set status='done' where id in ('a', 'b')", ['a completed', 'b completed']],
    [
      "UPDATE todos SET status='done' WHERE id='a'; UPDATE todos SET status='in_progress' WHERE status != 'done'",
      ['a completed', 'b in_progress'],
    ],
    [
      "UPDATE todos SET description = 'x' WHERE id LIKE 'a%'; SELECT * FROM todos",
      ['a pending', 'b pending'],
    ],
    [
      "DELETE FROM todos; INSERT OR REPLACE INTO todos (id, title, status) VALUES (1, 'New', 'blocked')",
      ['1 pending'],
    ],
  ])('follow %s', (query, statuses) => {
    expect(statusesOf(planned().sql(query))).toEqual(statuses);
  });

  test.each(["UPDATE todos SET status = 'done' WHERE id LIKE 'a%'", 'INSERT INTO todos SELECT * FROM later'])(
    'are given up after %s',
    (query) => expect(statusesOf(planned().sql(query))).toEqual([]),
  );

  test("follow a subagent's changes, and not a query that failed", () => {
    const log = planned().asAgent('one', (agent) => agent.sql("UPDATE todos SET status='done' WHERE id='a'"));
    log.call('bad', 'sql', { query: 'DELETE FROM todos' }).result('bad', '', { success: false });
    expect(statusesOf(log)).toEqual(['a completed', 'b pending']);
  });
});

test('a record with any field of the wrong type gives events, and never throws', () => {
  const log = new Log().turn(1, 10).sql('DELETE FROM todos').ask('a').allow('a');
  for (const type of [
    'system.message',
    'system.notification',
    'session.error',
    'session.compaction_complete',
  ])
    log.add(type, { content: '', kind: {}, statusCode: 1, success: true });
  for (const record of log.records)
    for (const odd of [null, -1, 'text', [null], { toString: 1, finishReason: { toString: 1 } }]) {
      const all = Object.fromEntries(Object.keys(record.data).map((key) => [key, odd]));
      for (const changed of [{ data: odd }, { data: all }, { type: odd, agentId: 'one' }])
        expect(() => JSON.stringify(transcriptFormat.eventsOf({ ...record, ...changed }))).not.toThrow();
    }
});
