import { conformance, draw, transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/scratch';
import { agents } from './agents';
import { recording } from './fixtures/recording';

const HOUR = 3_600_000;
const drawn = (builder, options = {}, scenario = {}) =>
  draw(agents(options), { transcript: builder, now: builder.now, ...scenario });

const explore = { subagent_type: 'Explore', description: 'Find the callers' };
const launched = () =>
  transcript()
    .prompt()
    .call('Agent', explore)
    .result({ backgroundId: 'a1' })
    .call('Bash', { command: 'npm run dev' })
    .result({ backgroundId: 'b1' })
    .text()
    .end({ backgroundAgents: 1 })
    .wait(42_000);

conformance(test, agents(), { transcript: launched(), now: launched().now });

test.each([
  ['subagent', 5, '◐ checker Check widgets 3s'],
  ['subagent', 9, '✓ checker Check widgets 13s'],
  ['subagent', 11, ''],
  ['background', 5, '◐ shell Scripted command 3s'],
  ['background', 6, ''],
  ['background', 14, '◐ shell Scripted command 3s'],
  ['background', 15, '✓ shell Scripted command 1s'],
])('follows the recorded %s session to line %i', async (name, lines, text) => {
  expect((await draw(agents(), recording(name, lines, 3000))).text).toBe(text);
});

test('shows background work after its turn has ended, and through the next', async () => {
  const text = '◐ Explore Find the callers 42s  ◐ shell npm run dev 42s';
  expect((await drawn(launched())).text).toBe(text);
  expect((await drawn(launched().prompt())).text).toBe(text);
  expect((await drawn(launched(), { shells: false })).text).toBe('◐ Explore Find the callers 42s');
});

test.each([
  [36, 'en', '◐ Explore 42s  ◐ shell 42s'],
  [22, 'en', '◐ 1 agent  ◐ 1 shell'],
  [24, 'ko', '◐ 에이전트 1개  ◐ 셸 1개'],
  [10, 'en', '◐ 2'],
])('shrinks to fit %i cells in %s', async (width, locale, line) => {
  expect((await drawn(launched(), {}, { width, config: { locale } })).lines).toEqual([line]);
});

test('tells failed and killed work from finished work', async () => {
  const { text } = await drawn(launched().notify('a1', 'failed').wait(1000).notify('b1', 'killed'));
  expect(text).toBe('■ shell npm run dev 43s  ✗ Explore Find the callers 42s');
});

test('a blocking agent runs until its result, and ends with its turn', async () => {
  const blocking = () => transcript().prompt().call('Task', explore).wait(5000);
  expect((await drawn(blocking())).text).toBe('◐ Explore Find the callers 5s');
  expect((await drawn(blocking().result().wait(9000))).text).toBe('✓ Explore Find the callers 5s');
  expect((await drawn(blocking().result(), { finished: false })).status).toBe('empty');
  expect((await drawn(blocking().interrupt().prompt())).status).toBe('empty');
});

test('an ordinary command is not a background shell', async () => {
  expect((await drawn(transcript().prompt().call('Bash', { command: 'ls' }))).status).toBe('empty');
});

test('work that died with the host stays gone when a resumed session is busy again', async () => {
  const home = scratch();
  const resumed = launched().wait(60_000);
  const as = (state) => ({ home, hostStatus: { state, since: resumed.now } });
  expect((await drawn(resumed, {}, as('idle'))).status).toBe('empty');
  expect((await drawn(resumed.wait(5000).prompt(), {}, as('busy'))).status).toBe('empty');
});

test('hours-old work is shown only while the host vouches for it', async () => {
  const old = launched().wait(5 * HOUR);
  expect((await drawn(old)).status).toBe('empty');
  const { text } = await drawn(old, {}, { hostStatus: { state: 'shell', since: old.now - HOUR } });
  expect(text).toMatch(/^◐ shell npm run dev 5h/);
});

test('names a workflow and a teammate, and counts each kind apart', async () => {
  const team = transcript()
    .prompt()
    .call('Workflow')
    .result({
      details: { status: 'async_launched', taskId: 'w1', workflowName: 'audit', summary: 'Check all' },
    })
    .call('Agent', explore)
    .result({ details: { status: 'teammate_spawned', name: 'ada-the-reviewer' } })
    .text()
    .wait(42_000);
  expect((await drawn(team)).text).toBe('◐ audit Check all 42s  ◐ ada-the-reviewer Find the callers 42s');
  expect((await drawn(team, {}, { width: 28 })).text).toBe('◐ 1 workflow  ◐ 1 teammate');
});

test('a job that has gone silent is marked as unknown, not as running or done', async () => {
  const silent = launched()
    .wait(3 * HOUR)
    .notify('b1');
  expect(await drawn(silent, { shells: false })).toMatchObject({
    text: '? Explore Find the callers',
    data: { running: [], finished: [] },
  });
});
