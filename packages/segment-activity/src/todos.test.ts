import { conformance, draw, transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { recording } from './fixtures/recording';
import { todos } from './todos';

const drawn = (builder, options = {}, scenario = {}) =>
  draw(todos(options), { transcript: builder, now: builder.now, ...scenario });

const written = (...statuses) =>
  transcript()
    .prompt()
    .call('TodoWrite', {
      todos: statuses.map((status) => ({
        content: 'Run the tests',
        activeForm: 'Running the tests',
        status,
      })),
    })
    .result();
const underWay = () => written('completed', 'in_progress', 'pending');
const created = () =>
  transcript()
    .prompt()
    .call('TaskCreate', { activeForm: 'Building' })
    .result({ details: { task: { id: '1', subject: 'Build' } } })
    .call('TaskCreate')
    .result({ text: 'Task #2 created successfully: Ship' });

conformance(test, todos(), { transcript: underWay(), now: underWay().now });

test.each([
  ['tasks', 5, '▸ 0/2 next: Step 1'],
  ['tasks', 7, '▸ 0/2 Doing step 1'],
  ['tasks', 9, '▸ 1/2 next: Step 2'],
  ['tasks', 11, ''],
  ['todos', 5, '▸ 1/2 Doing step 2'],
  ['todos', 7, '✓ 2/2 steps done'],
  ['todos', 9, ''],
])('follows the recorded %s session to line %i', async (name, lines, text) => {
  expect((await draw(todos(), recording(name, lines))).text).toBe(text);
});

test('follows a task that is renamed or deleted', async () => {
  const renamed = created().call('TaskUpdate', { taskId: 1, subject: 'Rebuild', status: 'in_progress' });
  expect((await drawn(renamed)).text).toBe('▸ 0/2 Rebuild');
  expect((await drawn(renamed.call('TaskUpdate', { taskId: '1', status: 'deleted' }))).text).toBe(
    '▸ 0/1 next: Ship',
  );
});

test('an unfinished list outlives a compaction and a prompt, and a finished one does not', async () => {
  expect((await drawn(underWay().end().compact().prompt())).text).toBe('▸ 1/3 Running the tests');
  expect((await drawn(written('completed').end().prompt())).status).toBe('empty');
});

test('between turns it shows only on request, and never as under way', async () => {
  const paused = underWay().interrupt();
  expect((await drawn(paused)).status).toBe('empty');
  expect((await drawn(paused, { betweenTurns: true }, { config: { locale: 'ko' } })).text).toBe(
    '▸ 1/3 다음: Run the tests',
  );
});

test('shrinks to the count', async () => {
  expect((await drawn(underWay(), { bar: true }, { width: 14 })).lines).toEqual(['▸ 1/3']);
});

test("escape sequences and line breaks in a step's text do not reach the terminal", async () => {
  const list = { todos: [{ content: 'Clear\x1b[2J it\nand more', status: 'in_progress' }] };
  const { lines, styledLines } = await drawn(transcript().prompt().call('TodoWrite', list));
  expect(lines).toHaveLength(1);
  expect(styledLines[0]).not.toContain('\x1b[2J');
});
