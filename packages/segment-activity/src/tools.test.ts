import { conformance, draw, transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { tools } from './tools';

const drawn = (builder, options = {}, scenario = {}) =>
  draw(tools(options), { transcript: builder, now: builder.now, ...scenario });

const busyTurn = () =>
  transcript()
    .prompt()
    .call('Edit')
    .result()
    .call('Read')
    .result()
    .call('Read')
    .result()
    .call('Grep')
    .result({ failed: true })
    .call('Bash', { command: 'npm test -- --coverage --reporter=dot\necho done' })
    .wait(12_000);

conformance(test, tools(), { transcript: busyTurn(), now: busyTurn().now });

test('shows what is running and for how long, then what has finished', async () => {
  expect((await drawn(busyTurn())).text).toBe(
    '◐ Bash npm test -- --coverage --reporter=dot 12s  ✓ Read ×2  Edit  ✗ 1 failed',
  );
});

test.each([
  [50, '◐ Bash npm test -- --cover… 12s  ✓ 3  ✗ 1'],
  [30, '◐ Bash 12s  ✓ 3  ✗ 1'],
  [16, '◐ Bash 12s'],
])('shrinks to fit %i cells', async (width, line) => {
  expect((await drawn(busyTurn(), {}, { width })).lines).toEqual([line]);
});

test('speaks Korean, and draws in ASCII', async () => {
  const { text } = await drawn(busyTurn(), { targets: false }, { config: { locale: 'ko', glyphs: 'ascii' } });
  expect(text).toBe('* Bash 12초  + Read x2  Edit  ! 1개 실패');
});

test.each([
  ['Read', { file_path: 'C:\\work\\src\\app.ts' }, '◐ Read app.ts'],
  ['WebFetch', { url: 'https://me:secret@example.com/a?token=1' }, '◐ WebFetch example.com'],
  ['mcp__github__get_issue', {}, '◐ github:get_issue'],
  ['Skill', { skill: 'review' }, '◐ Skill review'],
])('names the target of %s', async (name, input, text) => {
  expect((await drawn(transcript().prompt().call(name, input))).text).toBe(text);
});

test('pairs parallel calls with their results, and counts those that it has no room to name', async () => {
  const parallel = transcript().prompt().call('Read').call('Grep', {}, { id: 'b' }).call('Glob').call('Edit');
  expect((await drawn(parallel.result({ id: 'b' }))).text).toBe('◐ Read  ◐ Glob  +1  ✓ Grep');
});

test.each([
  ['before any turn', transcript()],
  ['after the turn', busyTurn().result().text().end()],
  ['after an interrupt', busyTurn().interrupt()],
  ['once the turn is abandoned', busyTurn().wait(3_600_000)],
  ['in a new turn', busyTurn().prompt()],
  ['for a refused call', transcript().prompt().call('Bash').result({ rejected: true })],
  ['for tools that other segments show', transcript().prompt().call('TodoWrite').result().call('Agent')],
])('takes no row %s', async (_, builder) => {
  expect((await drawn(builder)).status).toBe('empty');
});

test('ignores tools by name in any letter case', async () => {
  expect((await drawn(busyTurn(), { ignore: ['bash', 'GREP'] })).text).toBe('✓ Read ×2  Edit');
});
