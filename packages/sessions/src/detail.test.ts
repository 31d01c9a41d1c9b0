import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/scratch';
import { waitDetail } from './detail';

function detailOf(session, waitingFor = 'permission prompt', agents = []) {
  const folder = scratch();
  writeFileSync(join(folder, 's.jsonl'), String(session));
  mkdirSync(join(folder, 's', 'subagents'), { recursive: true });
  for (const [id, agent] of agents.entries())
    writeFileSync(join(folder, 's', 'subagents', `agent-${id}.jsonl`), String(agent));
  return waitDetail(join(folder, 's.jsonl'), { waitingFor, since: Date.now() });
}

const asked = () => transcript().prompt().call('Read', { file_path: '/a' }).result();
const publishing = () => asked().call('Bash', { command: 'npm publish\nrm x' });

test('is the call that has no result, by its first line', () => {
  expect(detailOf(publishing())).toBe('Bash: npm publish');
  expect(detailOf(asked().call('Write', { file_path: '/p/a.ts', content: 'x'.repeat(300_000) }))).toBe(
    'Write: a.ts',
  );
  expect(detailOf(asked().call('ExitPlanMode'), 'input needed')).toBe('ExitPlanMode');
});

test("is a question's first words", () => {
  const questions = [{ question: `Which colour? ${'Really. '.repeat(40)}` }];
  expect(detailOf(asked().call('AskUserQuestion', { questions }), 'input needed')).toMatch(
    /^Which colour\? .{60,66}$/,
  );
});

test('is unknown for a dialog, after a turn, and with no transcript', () => {
  expect(detailOf(publishing(), 'dialog open')).toBeNull();
  expect(detailOf(publishing().interrupt())).toBeNull();
  expect(detailOf(asked())).toBeNull();
  expect(waitDetail('/no/such.jsonl', { waitingFor: null, since: 0 })).toBeNull();
});

test("is a subagent's call, if only one can be meant", () => {
  const delegating = asked().call('Agent');
  expect(detailOf(delegating, undefined, [publishing(), asked()])).toBe('Bash: npm publish');
  expect(detailOf(delegating, undefined, [publishing(), publishing()])).toBeNull();
});
