import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { checkTranscriptShapes } from './transcript-shapes';

function findingsFor(...sessions) {
  const home = scratch();
  const folder = join(home, '.claude', 'projects', 'app');
  mkdirSync(folder, { recursive: true });
  for (const [index, session] of sessions.entries())
    writeFileSync(join(folder, `${index}.jsonl`), String(session));
  return checkTranscriptShapes({ HOME: home, USERPROFILE: home });
}

test('says nothing before the first session, and passes an ordinary one', () => {
  expect(findingsFor()).toEqual([]);
  const ordinary = transcript()
    .prompt()
    .call('Agent')
    .result({ backgroundId: 'a1' })
    .text()
    .end()
    .notify('a1');
  expect(findingsFor(ordinary)).toMatchObject([{ level: 'ok' }]);
});

test('counts unknown shapes by name, the commonest first', () => {
  const note = { type: 'pinned-note' };
  const changed = transcript()
    .record(note)
    .record({ type: 'system', subtype: 'job_paused' })
    .attachment('weather')
    .call('Agent')
    .result({ details: { status: 'queued' } })
    .call('Workflow')
    .result({ details: { handle: 'w1' } })
    .call('mcp__shop__order')
    .result({ details: { status: 'shipped' } })
    .notify('a1', 'evicted');
  expect(findingsFor(changed, transcript().record(note))).toMatchObject([
    {
      level: 'warning',
      details: [
        'record pinned-note: 2',
        'system record job_paused: 1',
        'attachment weather: 1',
        'Agent result queued: 1',
        'Workflow result with other fields: 1',
        'job status evicted: 1',
      ],
    },
  ]);
});

test("shows none of a transcript's content, even where a name should be", () => {
  const secret = 'my secret plan';
  const session = transcript()
    .prompt(secret)
    .record({ type: 'note', text: secret })
    .record({ type: secret })
    .call('Agent', { prompt: secret })
    .result({ details: { status: `\x1b[2J${secret}` } });
  expect(JSON.stringify(findingsFor(session))).not.toContain('secret');
});
