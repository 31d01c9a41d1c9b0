import { transcript } from 'statusline-kit/testing';
import { describe, expect, test } from 'vitest';
import { sessionOf, stateOf } from './fixtures/replay';

const HOUR = 3_600_000;
const statesOf = (builder, status?) => sessionOf(builder, status).jobs.map((job) => job.state);
const launched = (details = { status: 'async_launched', agentId: 'a1' }, tool = 'Agent') =>
  transcript().prompt().call(tool, { subagent_type: 'Explore', description: 'Look' }).result({ details });
const notification = (id, rest = '<status>completed</status>') =>
  `<task-notification><task-id>${id}</task-id>${rest}</task-notification>`;
const queued = (content) => ({ type: 'queue-operation', operation: 'enqueue', content });
const resume = (builder, details = { resumedAgentId: 'a1' }) =>
  builder.call('SendMessage').result({ details });

describe('a launch', () => {
  test.each([
    ['remote', 'Agent', { status: 'remote_launched', taskId: 'r1' }],
    ['remote', 'Workflow', { status: 'remote_launched', taskId: 'r1', taskType: 'remote_agent' }],
    ['teammate', 'Agent', { status: 'teammate_spawned', teammate_id: 'ada@team' }],
    ['workflow', 'Workflow', { status: 'async_launched', taskId: 'w1' }],
    ['shell', 'PowerShell', { backgroundTaskId: 'b1', backgroundedByUser: true }],
  ])('of a %s by %s outlives its turn', (kind, tool, details) => {
    expect(sessionOf(launched(details, tool).text().end()).jobs).toMatchObject([
      { kind, state: 'running', description: 'Look', isOpenEnded: kind === 'shell' },
    ]);
  });

  test.each([
    [
      'a workflow that does not compile',
      'Workflow',
      { status: 'async_launched', taskId: 'w1', error: 'Bad' },
    ],
    ['a skill that forks in the foreground', 'Skill', { status: 'forked', agentId: 'a1' }],
  ])('it is not, for %s', (_, tool, details) => {
    expect(statesOf(launched(details, tool))).toEqual([]);
  });

  test('of a shape that is not known is neither running nor done', () => {
    expect(statesOf(launched({ status: 'queued' }))).toEqual(['unknown']);
  });

  test('may be written before its call, and after its end', () => {
    const builder = transcript()
      .prompt()
      .record(queued(notification('a1')))
      .result({ id: 'c', backgroundId: 'a1' })
      .call('Agent', { subagent_type: 'Explore' }, { id: 'c' });
    expect(sessionOf(builder).jobs).toMatchObject([{ name: 'Explore', state: 'done' }]);
  });
});

describe('an end', () => {
  const ends = (text) => statesOf(launched().record(queued(text)));

  test.each([
    [notification('a1', '<status>failed</status>'), 'failed'],
    [notification('a1', '<status>evicted</status>'), 'unknown'],
    [notification('a1', '<status>running</status>'), 'running'],
    [notification('a1', '<event><status>completed</status></event>'), 'running'],
    [notification('a2', '<status>completed</status><result><task-id>a1</task-id></result>'), 'running'],
    [notification('a2') + notification('a1'), 'done'],
    [notification('a2', '<task-id>a1</task-id><status>stopped</status>'), 'stopped'],
    ['<agent-notification><agent-id>a1</agent-id><status>completed</status></agent-notification>', 'done'],
    [`Why did I get ${notification('a1')}?`, 'running'],
  ])('in %s leaves the job %s', (text, state) => {
    expect(ends(text)).toEqual([state]);
  });

  test('is also learned from a failed look-up, a reminder, and the killing of all agents', () => {
    const error = '<tool_use_error>Task a1 is not running (status: completed)</tool_use_error>';
    expect(statesOf(launched().call('TaskStop').result({ failed: true, text: error }))).toEqual(['done']);
    expect(statesOf(launched().attachment('task_status', { taskId: 'a1', status: 'failed' }))).toEqual([
      'failed',
    ]);
    expect(statesOf(launched().record({ type: 'system', subtype: 'agents_killed' }))).toEqual(['stopped']);
  });

  test('that was queued before a resume does not end the new run when it is delivered', () => {
    const builder = resume(launched().record(queued(notification('a1'))));
    expect(statesOf(builder.attachment('queued_command', { prompt: notification('a1') }))).toEqual([
      'running',
    ]);
    expect(statesOf(builder.record(queued(notification('a1'))))).toEqual(['done']);
  });

  test('leaves the list at the next prompt, and the agent keeps its name for a resume', () => {
    const builder = launched().text().end().notify('a1').text().end().wait(1000).prompt();
    expect(statesOf(builder)).toEqual([]);
    resume(builder, { success: true, message: 'Agent "a1" had no active task; resumed in the background.' });
    expect(sessionOf(builder).jobs).toMatchObject([
      { name: 'Explore', state: 'running', promptedAt: builder.now },
    ]);
  });
});

describe('a teammate', () => {
  const spawned = (more = {}) => launched({ status: 'teammate_spawned', name: 'ada', ...more });
  const signal = (builder, fields, from = 'ada') =>
    builder.record({
      type: 'user',
      message: {
        content: `<teammate-message teammate_id="${from}">\n${JSON.stringify(fields)}\n</teammate-message>`,
      },
    });
  const idle = (builder, at = builder.now) =>
    signal(builder, { type: 'idle_notification', timestamp: new Date(at).toISOString() });

  test('is not put to rest by a notice that is older than its latest orders', () => {
    const builder = spawned().wait(5000);
    resume(builder.wait(1000), { routing: { target: '@ada' } });
    expect(statesOf(idle(builder, builder.now - 1000))).toEqual(['running']);
  });

  test('is woken by a broadcast, but not once it has shut down', () => {
    const builder = resume(idle(spawned()), { recipients: ['ada', 'nobody'] });
    expect(statesOf(builder)).toEqual(['running']);
    signal(builder, { type: 'teammate_terminated', message: 'ada has shut down.' }, 'system');
    expect(statesOf(resume(builder, { routing: { target: '@ada' } }))).toEqual(['done']);
  });

  test('lives on although a look-up does not find it', () => {
    const builder = spawned()
      .call('TaskOutput')
      .result({ failed: true, text: 'No task found with ID: ada@team' });
    expect(statesOf(builder)).toEqual(['running']);
  });

  test('in a pane of its own works on while the host is idle', () => {
    expect(statesOf(spawned({ tmux_pane_id: '%3' }).wait(5000), 'idle')).toEqual(['running']);
  });
});

describe("the host's count", () => {
  test('stands in for agents whose launch is not in the file', () => {
    const builder = launched().text().end({ backgroundAgents: 3 });
    expect(statesOf(builder)).toEqual(['running', 'running', 'running']);
    expect(statesOf(builder.prompt().text().end({ backgroundAgents: 1 }))).toEqual([
      'running',
      'unknown',
      'unknown',
    ]);
  });

  test('includes an agent whose end the model has yet to hear of', () => {
    const builder = launched().record(queued(notification('a1')));
    expect(statesOf(builder.text().end({ backgroundAgents: 1 }))).toEqual(['done']);
  });

  test('ends a job that has no id', () => {
    const builder = launched({ status: 'async_launched' }).text().end({ backgroundAgents: 1 });
    expect(statesOf(builder)).toEqual(['running']);
    expect(statesOf(builder.notify('other').text().end())).toEqual(['unknown']);
  });
});

describe('with no end in the transcript', () => {
  const left = () => launched().text().end({ backgroundAgents: 1 });

  test('two silent hours make a job unknown, and news makes it run again', () => {
    const builder = left().wait(2 * HOUR - 1);
    expect(statesOf(builder)).toEqual(['running']);
    expect(sessionOf(builder.wait(1)).jobs).toMatchObject([{ state: 'unknown', endedAt: null }]);
    expect(statesOf(builder.record(queued(notification('a1', ''))))).toEqual(['running']);
  });

  test('a busy host vouches for an agent only while no turn explains it', () => {
    const builder = left().wait(5 * HOUR);
    expect(statesOf(builder, 'busy')).toEqual(['running']);
    expect(statesOf(builder.prompt(), 'busy')).toEqual(['unknown']);
  });

  test('a host that goes idle has a second to write the report', () => {
    const builder = left();
    const status = { state: 'idle', since: builder.now + 9000, startedAt: builder.now - HOUR };
    expect(statesOf(builder.wait(9500), status)).toEqual(['running']);
    expect(sessionOf(builder.wait(500), status).jobs).toMatchObject([
      { state: 'unknown', endedAt: status.since },
    ]);
  });

  test('a monitor ends at its time limit, unless it has none', () => {
    const monitor = (more) => launched({ taskId: 'b1', timeoutMs: 60_000, ...more }, 'Monitor').wait(60_000);
    expect(statesOf(monitor({}))).toEqual(['stopped']);
    expect(statesOf(monitor({ timeoutMs: 0, persistent: true }))).toEqual(['running']);
  });
});

test("a report carries on its prompt's work, and a monitor's event does not", () => {
  const builder = launched().text().end({ backgroundAgents: 1 });
  const promptedAt = builder.now;
  expect(sessionOf(builder.wait(HOUR).notify('a1')).promptedAt).toBe(promptedAt);
  builder.text().end().wait(HOUR).notify('b1', 'running');
  expect(sessionOf(builder).promptedAt).toBe(builder.now);
});

test('the state stays small, whatever the session leaves open', () => {
  const builder = transcript().prompt();
  const long = 'x'.repeat(500);
  for (let index = 0; index < 1000; index++) {
    builder.call('Agent', { description: long }).result({ id: `other${index}`, backgroundId: `a${index}` });
    builder.call('TaskCreate').result({ id: `t${index}`, details: { task: { id: index, subject: long } } });
    builder.record(queued(notification(`gone${index}`)));
  }
  expect(JSON.stringify(stateOf(builder)).length).toBeLessThan(150_000);
});
