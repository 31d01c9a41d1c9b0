import { draw, transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { eta } from '../eta';
import { sessionOf } from '../fixtures/session';
import { conversationReducer } from './conversation';

function conversationOf(builder) {
  const conversation = conversationReducer.initial();
  sessionOf(builder)((event) => conversationReducer.step(conversation, event));
  return conversation;
}

const signsOf = (builder) => conversationOf(builder).trace.signs;
const left = async (session) => (await draw(eta(), { transcript: session })).data.remainingS;

function saying(remark) {
  const session = transcript().prompt().wait(60_000).call('Edit').result().wait(60_000);
  return session.text(remark, { stopReason: 'tool_use' }).call('Bash');
}

test('a remark that announces the end shortens the time left', async () => {
  const late = await left(saying('All tests pass. One final check and this is done.'));
  expect(late).toBeLessThan((await left(saying('Let me start by exploring the codebase.'))) / 1.5);
});

test('a remark in another language is treated as no remark', async () => {
  const silent = await left(saying(''));
  for (const remark of ['테스트가 모두 통과했습니다.', 'Alle Tests laufen durch.'])
    expect(await left(saying(remark))).toBe(silent);
});

test('a prompt is labelled by what was typed, and not by what an editor put before it', () => {
  const session = transcript().prompt('<ide_selection>fix the tests</ide_selection>\nWhy is this slow?');
  expect(signsOf(session).prose.prompt).toEqual(['question']);
});

test("a plan's files are counted as they are edited", () => {
  const session = transcript().prompt();
  session
    .call('ExitPlanMode', { plan: 'Change `src/a.ts` and b.py, e.g. in v1.2, then README.md.' })
    .result();
  for (const file_path of ['/app/src/a.ts', 'C:\\app\\b.py', '/app/other.ts'])
    session.call('Edit', { file_path }).result();
  expect(signsOf(session).prose.plan).toEqual({ files: 3, unedited: [expect.any(Number)] });
});

test("a call that ended the conversation's earlier turns shortens the time left", async () => {
  const after = (habit) => {
    const session = transcript();
    for (let turn = 0; turn < 8; turn++) {
      session
        .prompt()
        .call('Bash', { command: habit === 'first' ? 'tidy up' : 'look around' })
        .result();
      session.wait(40_000 * 2 ** (turn % 5));
      session
        .call('Bash', { command: habit === 'first' ? 'look around' : 'cd app && tidy up --all' })
        .result();
      session.wait(5000).text().end();
    }
    return left(session.prompt().wait(60_000).call('Bash', { command: 'tidy up' }).result());
  };
  expect(await after('last')).toBeLessThan((await after('first')) / 1.3);
});

test('the state holds no text, and stays small however much is said', () => {
  const session = transcript();
  const long = `secret.ts secret.py ${'<a>.'.repeat(50_000)}`;
  for (let turn = 0; turn < 3; turn++) {
    session.prompt(long).text(long, { stopReason: 'tool_use' });
    for (let call = 0; call < 300; call++)
      session.call('Edit', { file_path: `/secret-${turn}-${call}.md` }).result();
    session.call('Bash', { command: long }).result().text().end();
  }
  const { trace, precedents } = conversationOf(session);
  const saved = JSON.stringify({ trace, precedents });
  expect(saved).not.toContain('secret');
  expect(saved.length).toBeLessThan(12_000);
});
