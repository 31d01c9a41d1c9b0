import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { sandbox } from './sandbox';

const ACTIVITY = { lines: [['tools'], ['agents'], ['todos'], ['eta', 'tokens', 'speed'], ['context-bar']] };

/** A session at work, with a marker in every kind of text. */
function markedSession() {
  return transcript()
    .prompt('MARK-prompt')
    .call('Read', { file_path: '/work/MARK-file.txt' })
    .result({ text: 'MARK-result' })
    .call('TaskCreate', { subject: 'MARK-task', description: 'MARK-detail', activeForm: 'MARK-doing' })
    .result({ details: { task: { id: '1', subject: 'MARK-task' } } })
    .call('TaskUpdate', { taskId: '1', status: 'in_progress' })
    .result()
    .call('Agent', { subagent_type: 'Explore', description: 'MARK-agent', prompt: 'MARK-orders' })
    .result({ backgroundId: 'a1' })
    .call('Bash', { command: 'serve MARK-shell', run_in_background: true })
    .result({ details: { backgroundTaskId: 'b1' } })
    .text('MARK-reply')
    .call('Bash', { command: 'deploy MARK-command', description: 'MARK-purpose' });
}

/** Draws the marked session, stops its engine, and gives the markers on the line and those in the state folder. */
async function drawAndStop(box) {
  const builder = markedSession();
  const { lines } = await box.frame({ args: ['--now', String(builder.now)] });
  await box.run(['stop']);
  const files = readdirSync(box.state, { recursive: true })
    .map((name) => join(box.state, name))
    .filter((file) => statSync(file).isFile());
  expect(files.filter((file) => file.includes('reducer-'))).not.toEqual([]);
  const markersIn = (texts) => [...new Set(texts.join('\n').match(/MARK-\w+/g))].sort();
  return { shown: markersIn(lines), stored: markersIn(files.map((file) => readFileSync(file, 'latin1'))) };
}

test("the default config leaves none of a session's text in the state folder", async () => {
  const box = sandbox();
  box.write(box.transcript, String(markedSession()));
  expect(await drawAndStop(box)).toEqual({ shown: [], stored: [] });
});

test('segments that show such text have it again after a restart, and store no more than they show', async () => {
  const box = sandbox();
  box.write(box.transcript, String(markedSession()));
  box.write('home/statusline.config.json', ACTIVITY);
  const expected = ['MARK-agent', 'MARK-command', 'MARK-doing', 'MARK-shell'];
  for (const _ of ['first engine', 'second engine']) {
    const { shown, stored } = await drawAndStop(box);
    expect(shown).toEqual(expected);
    expect(stored.filter((marker) => !shown.includes(marker))).toEqual([]);
  }
});
