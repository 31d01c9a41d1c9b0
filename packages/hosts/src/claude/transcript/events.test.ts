import fc from 'fast-check';
import { transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { eventsOf, eventsOfLine } from './events';

const eventsIn = (builder) => String(builder).split('\n').flatMap(eventsOfLine);
const user = (content, more) => eventsOf({ type: 'user', message: { content }, ...more });

test.each([
  ['a prompt that mentions a result', 'why is {"type":"tool_result"} missing?', { origin: 'human' }],
  ['a prompt with an image', [{ type: 'image' }, { type: 'text', text: 'this' }], { text: 'this' }],
  ['a prompt behind an editor tag', '<ide_opened_file>a.ts</ide_opened_file> fix', { command: null }],
  [
    'a skill',
    '<command-message>tidy</command-message>\n<command-name>/tidy</command-name>',
    { command: 'tidy' },
  ],
  ['a notification', '<task-notification></task-notification>', { origin: 'notification' }],
  ['a teammate', '<teammate-message teammate_id="a">hi', { origin: 'teammate' }],
])('%s starts a turn', (_, content, expected) => {
  expect(user(content)).toMatchObject([{ type: 'turn-start', ...expected }]);
});

test.each([
  ['a built-in command', '<command-name>/model</command-name>', {}],
  ['its output', '<local-command-stdout>ok</local-command-stdout>', {}],
  ['a shell line on an old host', '<bash-stdout>ok</bash-stdout>', {}],
  ['a meta record', 'Base directory for this skill', { isMeta: true }],
  ['a summary in mid-turn', 'This session', { isCompactSummary: true, turnOrigin: 'human' }],
  ["a subagent's prompt", 'Check them', { isSidechain: true }],
])('%s starts no turn', (_, content, more) => {
  expect(user(content, more)).toMatchObject([{ type: 'other' }]);
});

test('a result with text beside it is only a result', () => {
  const content = [
    { type: 'tool_result', tool_use_id: 'a' },
    { type: 'text', text: 'note' },
  ];
  expect(user(content, { toolUseResult: 'Error' })).toMatchObject([{ type: 'tool-result', id: 'a' }]);
});

test('the blocks of a message share its id, and each has the usage as it then stood', () => {
  const block = (output) => ({ messageId: 'one', usage: { input: 100, output } });
  const events = eventsIn(
    transcript().thinking('', block(1)).text('So', block(1)).call('Read', {}, block(50)),
  );
  expect(
    events.filter(({ type }) => type === 'message').map(({ id, block, usage }) => [id, block, usage.output]),
  ).toEqual([
    ['one', 'thinking', 1],
    ['one', 'text', 1],
    ['one', 'tool', 50],
  ]);
});

test('what no model wrote is not a message', () => {
  const events = eventsIn(
    transcript()
      .text('', { model: '<synthetic>' })
      .record({ type: 'api-request-blob', message: { id: 'a', usage: {} } })
      .fail(),
  );
  expect(events).toMatchObject([
    { type: 'other' },
    { type: 'other' },
    { type: 'turn-end', outcome: 'failed' },
  ]);
});

test('reading a task does not add it again', () => {
  const task = { id: '1', subject: 'Test' };
  const created = transcript().call('TaskCreate').result({ details: { task } });
  const events = eventsIn(
    created.call('TaskGet').result({ details: { task: { ...task, status: 'completed' } } }),
  );
  expect(events.filter(({ type }) => type === 'todo-add')).toMatchObject([
    { todo: { id: '1', text: 'Test' } },
  ]);
});

test.each([
  ['TaskStop', { message: 'Successfully stopped task: b1', task_id: 'b1' }, 'killed'],
  ['TaskOutput', { task: { task_id: 'b1', status: 'completed' } }, 'completed'],
  ['BashOutput', { shellId: 'b1', status: 'failed' }, 'failed'],
])('%s can end background work', (tool, details, status) => {
  const last = eventsIn(transcript().call(tool).result({ details })).at(-1);
  expect(last).toMatchObject({ type: 'background-end', backgroundId: 'b1', status });
});

test('a record of any shape gives at least one event', () => {
  const junk = fc.jsonValue({ maxDepth: 2 });
  const type = fc.constantFrom('tool_use', 'tool_result', 'text', 'queued_command');
  const name = fc.constantFrom('TodoWrite', 'TaskUpdate');
  const block = fc.record({
    type,
    name,
    text: junk,
    content: junk,
    prompt: junk,
    input: fc.record({ todos: junk, taskId: junk }),
  });
  const record = fc.record({
    type: fc.constantFrom('user', 'assistant', 'system', 'attachment'),
    timestamp: junk,
    toolUseResult: junk,
    attachment: fc.oneof(junk, block),
    message: fc.oneof(
      junk,
      fc.record({ usage: junk, content: fc.oneof(junk, fc.array(fc.oneof(junk, block))) }),
    ),
  });
  fc.assert(
    fc.property(record, (value) => eventsOf(value).length > 0),
    { seed: 1 },
  );
});

test.each([
  ['Another Claude session sent a message:\n<teammate-message teammate_id="a">hi', {}, 'teammate'],
  ['<cross-session-message from="b">hi', {}, 'teammate'],
  ['hi', { origin: { kind: 'peer' } }, 'teammate'],
  ['[Subagent hand-back] Done', { origin: { kind: 'peer', handback: true } }, 'notification'],
  ['Check the deploy', { turnOrigin: 'scheduled' }, 'notification'],
  ['What is a <teammate-message teammate_id="a">?', {}, 'human'],
])('%j with %j comes from: %s', (content, more, origin) => {
  expect(user(content, more)[0]).toMatchObject({ type: 'turn-start', origin });
});

test("a reply of several passes has the last one's size, apart from the advisor's", () => {
  const pass = (type, input_tokens) => ({ type, input_tokens });
  const iterations = [pass('message', 100), pass('advisor_message', 900), pass('message', 120)];
  expect(
    eventsOf({ type: 'assistant', message: { usage: { input_tokens: 220, iterations } } }),
  ).toMatchObject([{ usage: { input: 220 }, lastPass: { input: 120 }, advisorUsage: { input: 900 } }]);
});
