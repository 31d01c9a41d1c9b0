import { transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { sessionOf } from './fixtures/replay';

const listOf = (builder) => sessionOf(builder).tasks.map(({ id, status }) => `${id} ${status}`);
const created = () =>
  transcript()
    .prompt()
    .call('TaskCreate', { activeForm: 'Building' })
    .result({ details: { task: { id: '1', subject: 'Build' } } });
const complete = { taskId: '1', status: 'completed' };
const listed = [
  { id: '1', subject: 'Build', status: 'completed' },
  { id: '4', subject: 'Ship', status: 'in_progress' },
];

test.each([
  ['a reminder', (builder) => builder.attachment('task_reminder', { content: listed })],
  ['TaskList', (builder) => builder.call('TaskList').result({ details: { tasks: listed } })],
])('the list is as %s says', (_, report) => {
  expect(listOf(report(transcript().prompt()))).toEqual(['1 completed', '4 in_progress']);
  expect(sessionOf(report(created())).tasks[0]).toMatchObject({
    status: 'completed',
    activeText: 'Building',
  });
});

test("an empty report empties it, and another tool's tasks are not taken for it", () => {
  expect(listOf(created().attachment('task_reminder', { content: [] }))).toEqual([]);
  const foreign = created()
    .call('mcp__jira__search')
    .result({ details: { tasks: [{ key: 'A-1' }] } });
  expect(listOf(foreign)).toEqual(['1 pending']);
});

test.each([
  ['an error', { failed: true }],
  ['a result with no success', { details: { success: false } }],
  ['the person', { rejected: true }],
])('an update that is refused by %s changes nothing, in either order', (_, refusal) => {
  expect(listOf(created().call('TaskUpdate', complete).result(refusal))).toEqual(['1 pending']);
  const reversed = created()
    .result({ id: 'u', ...refusal })
    .call('TaskUpdate', complete, { id: 'u' });
  expect(listOf(reversed)).toEqual(['1 pending']);
});

test('a TodoWrite that fails leaves the list before it', () => {
  const write = (builder, status) => builder.call('TodoWrite', { todos: [{ content: 'Build', status }] });
  const builder = write(transcript().prompt(), 'pending').result();
  expect(listOf(write(builder, 'completed').result({ failed: true }))).toEqual(['1 pending']);
});

test('updates take effect in the order of their calls, whatever the order of their results', () => {
  const builder = created()
    .call('TaskUpdate', { taskId: '1', status: 'in_progress' }, { id: 'a' })
    .call('TaskUpdate', complete, { id: 'b' });
  expect(listOf(builder.result({ id: 'b' }).result({ id: 'a' }))).toEqual(['1 completed']);
});

test('a team starts with a list of its own', () => {
  const builder = created()
    .call('TeamCreate')
    .result({ details: { team_name: 'red', lead_agent_id: 'lead@red' } });
  expect(listOf(builder)).toEqual([]);
});
