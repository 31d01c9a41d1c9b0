import {
  type Fields,
  type Session,
  sessionAt,
  sessionReducer,
  type TranscriptEvent,
} from '@statusline-kit/core';
import { describe, expect, it } from 'vitest';
import { call, Log, script } from '../fixtures/session';
import { transcriptFormat } from './events';

const eventsOf = (log: Log): TranscriptEvent[] => log.records.flatMap(transcriptFormat.eventsOf);
const started = (): Log => new Log().prompt('Go');

function sessionOf(log: Log, state: 'busy' | 'idle' = 'busy'): Session {
  const folded = eventsOf(log).reduce(sessionReducer.step, sessionReducer.initial());
  return sessionAt(folded, log.now + 5000, { state, since: null });
}

describe('a turn', () => {
  it('runs from its start to its end, whatever is typed meanwhile', () => {
    const log = started().response(call('a', 'exec_command', { cmd: 'ls' }));
    log.result('a').input('user.text', 'And then').step('UserMessage', { content: 'And then' });
    expect(sessionOf(log).turn).toMatchObject({ state: 'running', origin: 'human', calls: 1 });
    expect(sessionOf(log.answer(), 'idle').turn).toMatchObject({ state: 'done', calls: 1 });
  });

  it('has its prompt in a record of its own', () => {
    expect(eventsOf(started()).at(-1)).toMatchObject({ type: 'prompt', text: 'Go' });
  });

  it('knows a block that has no id by its time', () => {
    const log = new Log(0).add('response_item', { type: 'reasoning', id: null });
    expect(eventsOf(log).at(-1)).toMatchObject({ block: 'thinking', id: '1970-01-01T00:00:00.000Z' });
  });

  it('is stopped by an interrupt, and is not the person’s when a goal began it', () => {
    const { turn } = sessionOf(new Log().prompt('Go on', 'goal').note('turn_aborted'));
    expect(turn).toMatchObject({ state: 'stopped', failure: null, origin: 'notification' });
  });

  it.each([
    ['usage_limit_exceeded', 'You have hit your limit', 'plan limit'],
    ['usage_limit_exceeded', 'Quota exceeded', 'no credit'],
    ['context_window_exceeded', '', 'context too long'],
    [{ http_connection_failed: { http_status_code: 401 } }, 'unexpected status 401', 'sign-in needed'],
    [{ http_connection_failed: { http_status_code: 502 } }, '', 'API error 502'],
    [null, 'Odd', 'API error'],
  ])('fails with a cause: %j %s', (codex_error_info, message, failure) => {
    const log = started().note('task_complete', { error: { codex_error_info, message } });
    expect(sessionOf(log).turn).toMatchObject({ state: 'stopped', failure });
  });

  it('waits at a question, and never at a command, which may be behind a permission prompt', () => {
    const asking = (name: string): Session => sessionOf(started().response(call('a', name, {})));
    expect(asking('request_user_input').waiting?.for).toBe('input needed');
    expect(asking('exec_command').waiting).toBeNull();
  });
});

describe('tools', () => {
  const PATCH = '*** Begin Patch\n*** Update File: src/a.ts\n@@\n+b\n*** End Patch';

  it.each<[Fields, string, string | null]>([
    [call('a', 'exec_command', { cmd: 'npm test' }), 'Bash', 'npm test'],
    [call('a', 'view_image', { path: '/a/b.png' }), 'Read', 'b.png'],
    [call('a', 'search', { query: 'toml' }, 'mcp__docs'), 'mcp__docs__search', 'toml'],
    [{ ...script('a', PATCH), name: 'apply_patch' }, 'Edit', 'a.ts'],
    [
      script('a', `await tools.apply_patch(${JSON.stringify(PATCH.replace('Update', 'Add'))})`),
      'Write',
      'a.ts',
    ],
    [
      script('a', `tools.exec_command({"cmd": "echo \\"a\\""}); tools.exec_command({cmd: 'b'})`),
      'Bash',
      'echo "a"',
    ],
    [script('a', 'await tools.mcp__docs__search({ query: `toml` })'), 'mcp__docs__search', 'toml'],
    [script('a', 'text(1 + 1)'), 'Script', null],
  ])('have the names that segments know: %j', (item, name, target) => {
    expect(sessionOf(started().response(item)).tools.running).toMatchObject([{ name, target }]);
  });

  it("fail by Codex's own words, and not by what a command prints", () => {
    const outputs = [
      'Process exited with code 1\nOutput:\n',
      'Script failed\nOutput:\n',
      'Process exited with code 0\nOutput:\nScript failed',
      'Wall time: 2 seconds\naborted by user',
    ];
    const log = started().response(...outputs.map((_, at) => call(`c${at}`, 'exec_command', {})));
    expect(sessionOf(log).tools.running).toHaveLength(4);
    for (const [at, output] of outputs.entries()) log.result(`c${at}`, output);
    expect(sessionOf(log).tools.finished).toEqual([{ name: 'Bash', count: 3, failed: 2 }]);
  });

  it.each([
    call('a', 'update_plan', { plan: [{ step: 'Test', status: 'in_progress' }] }),
    script('a', 'tools.update_plan({plan: [{step: "Test", status: "in_progress"}]}); tools.view_image({})'),
  ])('set the todo list: %j', (item) => {
    const { tasks } = sessionOf(started().response(item).result('a'));
    expect(tasks).toMatchObject([{ text: 'Test', status: 'in_progress' }]);
  });
});

describe('an agent', () => {
  const stateOf = (log: Log): string[] => sessionOf(log).jobs.map(({ state }) => state);

  it('with a name outlives the turn, ends, and can be given more', () => {
    const agent = { id: 'a', agent_path: '/root/finder', agent_thread_id: 't' };
    const log = started().response(call('a', 'spawn_agent', { task_name: 'finder', message: 'gAAA' }));
    log
      .step('SubAgentActivity', { ...agent, kind: 'started' })
      .result('a')
      .answer();
    expect(sessionOf(log).jobs).toMatchObject([{ description: 'finder', state: 'running' }]);
    expect(stateOf(log.step('SubAgentActivity', { ...agent, kind: 'completed' }))).toEqual(['done']);
    log.prompt('More').response(call('b', 'followup_task', { target: 'finder' }));
    expect(stateOf(log)).toEqual(['running']);
    log.response(call('c', 'interrupt_agent', { target: '/root/finder' })).result('c');
    expect(stateOf(log)).toEqual(['stopped']);
  });

  it('with a name fails by its message', () => {
    const log = started().step('SubAgentActivity', { id: 'a', agent_path: '/root/finder', kind: 'started' });
    log.add('response_item', {
      type: 'agent_message',
      author: '/root/finder',
      content: 'Payload:\nAgent errored: No',
    });
    expect(stateOf(log)).toEqual(['failed']);
  });

  it('with only an id ends by a notice', () => {
    const log = started().response(call('a', 'spawn_agent', { agent_type: 'explorer', message: 'Find it' }));
    log.step('CollabAgentToolCall', { id: 'a', tool: 'spawn_agent', agents_states: { t: 'pending_init' } });
    expect(sessionOf(log.result('a')).jobs).toMatchObject([{ name: 'explorer', description: 'Find it' }]);
    const notice = JSON.stringify({ agent_path: 't', status: { errored: 'No' } });
    log.input(
      'multi_agent.subagent_notification',
      `<subagent_notification>${notice}</subagent_notification>`,
    );
    expect(stateOf(log)).toEqual(['failed']);
  });
});

describe('the context', () => {
  it('counts cached tokens once', () => {
    const usage = { input: 2000, cacheRead: 8000, cacheWrite: 0, output: 100 };
    expect(eventsOf(started().response()).at(-1)).toMatchObject({
      usage,
      context: { request: { total: 10_000 } },
    });
  });

  it('tells memory files, the host’s notes, prompts and results apart', () => {
    const log = new Log().input('agents_md.instructions', 'Be tidy').input('environments.context', 'cwd');
    const changes = eventsOf(log.prompt('Go').result('a')).flatMap(({ context }) => context ?? []);
    expect(changes.flatMap(({ entries }) => entries.map(({ owner }) => owner))).toEqual([
      'fixed',
      'attachments',
      'prompts',
      { callId: 'a' },
    ]);
    expect(changes[0]?.fixed).toMatchObject([{ category: 'memory_files', characters: 7 }]);
  });

  it('is emptied by a compaction, which is automatic inside a prompt’s turn', () => {
    const compacted = (turn: string): unknown => {
      const resume_metadata = { last_started_turn_id: turn, turn_attribution: { turn_id: 'prompted' } };
      return eventsOf(new Log().add('compacted', { resume_metadata })).at(-1);
    };
    expect(compacted('prompted')).toMatchObject({ auto: true, context: { isEmptied: true } });
    expect(compacted('its own')).toMatchObject({ auto: false });
  });
});

it('throws at no record, whichever of its values is odd', () => {
  const log = started().turn(1).response(script('s', 'tools.update_plan({step: "a"')).add('compacted', {});
  for (const { payload, ...record } of log.records)
    for (const key of [...Object.keys(Object(payload)), 'error', 'item', 'replacement_history'])
      for (const odd of [null, 7, 'x', [null], { a: [] }]) {
        const events = transcriptFormat.eventsOf({ ...record, payload: { ...Object(payload), [key]: odd } });
        expect(() => JSON.stringify(events)).not.toThrow();
      }
});
