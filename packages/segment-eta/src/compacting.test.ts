import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { draw, transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/scratch';
import { eta } from './eta';

const finished = () => transcript().prompt().wait(60_000).text().end().wait(20_000);

/** Draws a session whose host has been busy for `busyMs`, and has noted these steps of a request for a summary. */
function show(session, steps, busyMs = 3000) {
  const home = scratch();
  const path = join(home, 'session.jsonl');
  const folder = join(home, 'session', 'subagents', 'model-calls');
  const calls = transcript({ startAt: session.now - 3000 });
  for (const step of steps) calls.attachment('model_call', { source: 'compact', [step]: {} });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'calls.jsonl.record'), String(calls));
  writeFileSync(path, String(session));
  const hostStatus = { state: 'busy', since: session.now - busyMs };
  return draw(eta(), { home, now: session.now, input: { transcript_path: path }, hostStatus });
}

test('a compaction after a finished turn is shown as one', async () => {
  expect(await show(finished(), ['sent'])).toMatchObject({
    text: '◐ compacting',
    data: { compacting: true },
  });
});

test.each([
  ['gives no sign of one', [], 3000],
  ['has had its answer', ['sent', 'came'], 3000],
  ['was cut off in the last one', ['sent'], 100],
])('a busy host that %s is working, and not done', async (_, steps, busyMs) => {
  expect(await show(finished(), steps, busyMs)).toMatchObject({
    text: '◐ working',
    data: { compacting: false },
  });
});

test('a compaction within a turn takes the place of the time left', async () => {
  const running = transcript().prompt().call('Read').result().wait(60_000);
  expect((await show(running, ['sent'], 60_000)).text).toMatch(/% · compacting$/);
});

test("a turn is done at once, before the host's status has followed", async () => {
  const session = transcript().prompt().wait(60_000).text().end().wait(200);
  expect((await show(session, [], 60_000)).text).toBe('✓ done in 1 min');
});
