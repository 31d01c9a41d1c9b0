import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { ROOT, sandbox } from './sandbox';

/** Copies an example to the home folder, as its README says to, and draws it with its slow work done. */
async function drawExample(box, name) {
  const extension = name.split('.').at(-1);
  box.write(`home/statusline.config.${extension}`, readFileSync(join(ROOT, 'examples', name), 'utf8'));
  const { lines, segments } = await box.settledFrame();
  expect(segments.filter(({ status }) => status === 'error')).toEqual([]);
  return lines;
}

function repository(files = {}) {
  const box = sandbox();
  box.git('init', '--initial-branch', 'main');
  for (const [name, text] of Object.entries(files)) box.write(`project/${name}`, text);
  box.git('add', '.');
  box.git('commit', '--allow-empty', '--message', 'Start');
  return box;
}

test('the minimal config draws one row', async () => {
  expect(await drawExample(repository(), 'minimal.ts')).toEqual(['Opus 5.6 · main · $0.42']);
});

test('the full config puts the cost at the right edge', async () => {
  const [first] = await drawExample(repository(), 'full.ts');
  expect(first).toMatch(/^Opus 5\.6 │ .*project │ main {2,}.*\$0\.42$/);
  expect(first).toHaveLength(116);
});

test('the YAML config gives its options to the segments', async () => {
  const [first] = await drawExample(repository(), 'data.yaml');
  expect(first).toBe('Opus 5.6 · main · spent $0.42');
});

test('the inline segment shows the package that Claude is working in', async () => {
  const box = repository({ 'package.json': { name: 'shop', version: '1.2.3' } });
  expect(await drawExample(box, 'inline-segment.ts')).toEqual(['Opus 5.6 · shop v1.2.3']);
});

test('the slow segment counts in the background', async () => {
  const box = repository({ 'a.txt': 'FIXME\nFIXME\n', 'b.txt': 'FIXME\n' });
  expect(await drawExample(box, 'slow-segment.ts')).toEqual(['Opus 5.6 · 3 FIXME']);
});

test('the reducer counts the failures of the latest turn alone', async () => {
  const box = sandbox();
  const session = transcript().prompt().call('Bash').result({ failed: true }).text().end();
  session.prompt().call('Read').result().call('Bash').result({ failed: true }).call('Edit').result();
  box.write(box.transcript, String(session));
  expect(await drawExample(box, 'transcript-reducer.ts')).toEqual(['Opus 5.6 · 1 of 3 calls failed']);
});
