import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { transcript } from '@statusline-kit/core/testing';
import { expect, test } from 'vitest';
import { sandbox } from './sandbox';

const DAY = 86_400_000;
const PROJECTS = 'home/.claude/projects';

function session(day, turns = 3) {
  const builder = transcript({ startAt: Date.UTC(2026, 0, 1) + day * DAY });
  for (let turn = 0; turn < turns; turn++) {
    builder.prompt();
    for (let call = 0; call <= (day + turn * 5) % 9; call++)
      builder.wait(4000).call('Bash').wait(11_000).result();
    builder.wait(6000).text().end().wait(60_000);
  }
  return builder;
}

function withSessions(count) {
  const box = sandbox();
  for (let day = 0; day < count; day++) box.write(`${PROJECTS}/app/${day}.jsonl`, String(session(day)));
  return box;
}

async function etaData(box, builder, id = 'probe') {
  const config = box.write('eta.json', { budgetMs: 5000, lines: [['eta']] });
  const input = { session_id: id, transcript_path: box.write(`${id}.jsonl`, String(builder)) };
  const frame = await box.frame({ input, args: ['--config', config, '--now', String(builder.now)] });
  return frame.segments[0].data;
}

const samples = async (box) => (await etaData(box, transcript().prompt().wait(9000))).samples;

test('eta learn succeeds with no transcripts, and says nothing when quiet', async () => {
  const box = sandbox();
  expect(await box.run(['eta', 'learn'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('No transcripts'),
  });
  expect(await box.run(['eta', 'learn', '--quiet'])).toEqual({ code: 0, stdout: '', stderr: '' });
});

test('eta learn reads only what changed, and counts forks once and subagents never', async () => {
  const box = withSessions(2);
  box.write(`${PROJECTS}/app/fork.jsonl`, `\uFEFF${String(session(1, 4)).replaceAll('\n', '\r\n')}`);
  box.write(`${PROJECTS}/app/agent-1.jsonl`, String(session(5)));
  box.write(`${PROJECTS}/app/0/subagents/agent-2.jsonl`, String(session(6)));
  expect((await box.run(['eta', 'learn'])).stdout).toContain('Learned 7 new turns from 3 transcripts.');
  appendFileSync(join(box.root, PROJECTS, 'app/0.jsonl'), `not JSON\n${session(9, 1)}`);
  expect((await box.run(['eta', 'learn'])).stdout).toContain('1 new turn from 1 transcript (2 unchanged)');
});

test('history outlives the transcripts, until eta forget', async () => {
  const box = withSessions(2);
  await box.run(['eta', 'learn']);
  rmSync(join(box.root, PROJECTS), { recursive: true });
  expect(await samples(box)).toBe(6);
  expect((await box.run(['eta', 'forget'])).stdout).toContain('Forgot 6 turns');
  expect(await samples(box)).toBe(0);
});

test('windows that finish turns while eta learn runs lose and double nothing', async () => {
  const box = withSessions(2);
  await Promise.all([
    box.run(['eta', 'learn']),
    ...[1, 2, 3].map((day) => etaData(box, session(day), `window-${day}`)),
  ]);
  await expect.poll(() => samples(box), { timeout: 30_000 }).toBe(12);
  await box.settled();
});

test('eta backtest compares three methods on the last 30% of sessions', async () => {
  const box = withSessions(10);
  box.write(`${PROJECTS}/app/copy.jsonl`, String(session(9)));
  const { learned, replayed, methods } = JSON.parse((await box.run(['eta', 'backtest', '--json'])).stdout);
  expect({ learned, replayed }).toMatchObject({
    learned: { sessions: 7, turns: 21 },
    replayed: { sessions: 3, turns: 9 },
  });
  expect(Object.keys(methods)).toEqual(['model', 'calls', 'fixedMedian']);
  expect(methods.model.within3x).toBeGreaterThan(0.5);
  expect((await box.run(['eta', 'backtest'])).stdout).toMatch(
    /this model +published +fixed median.*last quarter.*truth/s,
  );
});

test('eta backtest says when there is too little history', async () => {
  const box = withSessions(1);
  expect((await box.run(['eta', 'backtest'])).stdout).toMatch(
    /^Too little history.*3 finished turns in 1 session/,
  );
  expect(JSON.parse((await box.run(['eta', 'backtest', '--json'])).stdout).methods).toBeNull();
});
