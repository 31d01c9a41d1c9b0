import { transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { sessionOf } from '../fixtures/session';
import { finishedIn } from '../history/read';
import { kindOfCall } from './tools';

const MINUTE = 60_000;

function turnsIn(builder) {
  return finishedIn(sessionOf(builder)).turns;
}

const lengths = (builder) => turnsIn(builder).map((turn) => turn.workS);
const around = (tool, ms, result?) =>
  transcript().prompt().wait(5000).call(tool).wait(ms).result(result).wait(5000).text().end();
const note = (content) => ({ type: 'user', isMeta: true, message: { content } });

test('a long build and a long subagent are work', () => {
  expect(lengths(around('Bash', 9 * MINUTE))).toEqual([550]);
  expect(lengths(around('Agent', 40 * MINUTE))).toEqual([2410]);
});

test('a question, a plan and a refused call are not', () => {
  expect(lengths(around('AskUserQuestion', 90 * MINUTE))).toEqual([10]);
  expect(lengths(around('ExitPlanMode', 5 * MINUTE))).toEqual([10]);
  expect(lengths(around('Bash', 5 * MINUTE, { rejected: true }))).toEqual([10]);
});

test('a slow edit was waiting for permission', () => {
  expect(lengths(around('Edit', 5 * MINUTE))).toEqual([20]);
});

test("nor is a permission prompt for a command, which only the host's own timing shows", () => {
  const timed = (durationMs) =>
    transcript()
      .prompt()
      .wait(5000)
      .call('Bash')
      .wait(5 * MINUTE)
      .result()
      .wait(5000)
      .text()
      .record({ type: 'system', subtype: 'turn_duration', durationMs });
  expect(lengths(timed(12_000))).toEqual([12]);
  expect(lengths(timed(60 * MINUTE))).toEqual([310]);
});

test('turns with no true length are not learned from', () => {
  expect(lengths(transcript().prompt().text('Half an ans', { stopReason: null }).interrupt())).toEqual([]);
  expect(lengths(transcript().prompt().call('Bash').result().fail().end())).toEqual([]);
  expect(
    lengths(
      transcript()
        .prompt()
        .wait(8 * 60 * MINUTE)
        .text()
        .end(),
    ),
  ).toEqual([]);
  expect(lengths(transcript().prompt().call('Bash'))).toEqual([]);
});

test('nor are headless ones', () => {
  const prompt = { type: 'user', entrypoint: 'sdk-cli', message: { content: 'Go' } };
  expect(lengths(transcript().record(prompt).wait(5000).text().end())).toEqual([]);
});

test('an old host ends a turn with nothing but the next prompt', () => {
  const old = { stopReason: null };
  expect(
    lengths(transcript().prompt().wait(7000).text('A', old).wait(MINUTE).prompt().wait(3000).text('B', old)),
  ).toEqual([7, 3]);
});

test('a Stop hook continues a turn, and any other note starts a new one', () => {
  const after = (text) =>
    transcript().prompt().wait(5000).text().wait(2000).record(note(text)).wait(3000).text().end();
  expect(lengths(after('Stop hook feedback:\nRun the tests'))).toEqual([10]);
  expect(lengths(after('Continue from where you left off.'))).toEqual([5, 3]);
});

test('a turn belongs to the first skill that it uses', () => {
  const session = transcript()
    .prompt()
    .call('Skill', { skill: 'review' })
    .result()
    .call('Skill', { skill: 'commit' })
    .result();
  expect(turnsIn(session.text().end())).toMatchObject([{ skill: 'review', calls: 2 }]);
});

test.each([
  ['npm test && git commit -m "Fix"', 'commit'],
  ['git -C ../app commit --amend', 'commit'],
  ['cd app && cargo test --all', 'check'],
  ['npx vitest run', 'check'],
  ['gh pr create --fill', 'git'],
  ['cat vitest.config.ts', 'shell'],
])('`%s` is a %s call', (command, kind) => {
  expect(kindOfCall({ kind: 'shell', input: { command } })).toBe(kind);
});
