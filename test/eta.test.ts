import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transcript } from 'statusline-kit/testing';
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
});

const HISTORY = 'home/.claude/statusline/data/eta';

const DAMAGES = {
  'cut in half': (bytes) => bytes.subarray(0, bytes.length >> 1),
  'cut at the end of a line': (bytes) => bytes.subarray(0, bytes.indexOf('\n', bytes.length >> 1)),
  'filled with zeros': (bytes) => Buffer.alloc(bytes.length),
};

test.each(Object.keys(DAMAGES))('doctor reports a history %s, and eta learn restores it', async (how) => {
  const box = sandbox();
  box.write(`${PROJECTS}/app/0.jsonl`, String(session(0, 40)));
  await box.run(['eta', 'learn']);
  const log = join(box.root, HISTORY, 'turns-v1-202601.jsonl');
  writeFileSync(log, DAMAGES[how](readFileSync(log)));
  expect((await box.run(['doctor'])).stdout).toMatch(
    /! The ETA history in .* is damaged.*→ Run: .*eta learn/s,
  );
  expect((await box.run(['eta', 'learn'])).stdout).toMatch(/was damaged.*holds 40 turns/s);
  expect((await box.run(['doctor'])).stdout).toMatch(/Stored data\n {2}✓/);
  expect(await samples(box)).toBe(40);
});

test('doctor reports damage to the trust list, the install record, the cost ledger and what a segment keeps, once each', async () => {
  const box = sandbox();
  for (const file of ['trust.json', 'install.json', 'data/today/v1-log-0.jsonl', 'data/weather/last.json'])
    box.write(`home/.claude/statusline/${file}`, '{"cut');
  const { stdout } = await box.run(['doctor']);
  for (const damage of [
    /trust\.json is damaged/g,
    /install\.json is damaged/g,
    /cost ledger .* damaged/g,
    /"weather" keeps .* damaged/g,
  ])
    expect(stdout.match(damage)).toHaveLength(1);
});

test('eta learn says what it drops at the cap', async () => {
  const box = withSessions(1);
  const later = Array.from({ length: 20_000 }, (_, index) => [Date.UTC(2026, 1, 1) + index, 1, 60, 1, 60]);
  box.write(`${HISTORY}/turns-v1-202602.jsonl`, later.map((entry) => JSON.stringify(entry)).join('\n'));
  expect((await box.run(['eta', 'learn'])).stdout).toMatch(/Dropped the oldest 3 turns.*holds 20,000 turns/s);
});

test('history in a newer format is left by eta learn, and named by doctor and by eta forget', async () => {
  const box = withSessions(1);
  const newer = box.write(`${HISTORY}/turns-v2-202601.jsonl`, 'not JSON');
  await box.run(['eta', 'learn']);
  expect(readFileSync(newer, 'utf8')).toBe('not JSON');
  expect((await box.run(['doctor'])).stdout).toContain('is from a newer version');
  expect((await box.run(['eta', 'forget'])).stdout).toMatch(/Forgot 3 turns.*newer format: turns-v2-202601/s);
  expect(readdirSync(join(box.root, HISTORY))).toEqual([]);
});

test('install with no terminal learns without asking, and says how many turns it found', async () => {
  const box = withSessions(2);
  expect((await box.run(['install'])).stdout).toContain('Found 6 turns in 2 transcripts');
  box.write(`${PROJECTS}/app/later.jsonl`, String(session(3, 1)));
  expect((await box.run(['install'])).stdout).toMatch(/Found 1 new turn .* learned from 7 turns/);
  expect(await samples(box)).toBe(7);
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

test('eta backtest scores the jobs of every session, once there are three', async () => {
  const box = sandbox();
  const addJob = (day) => {
    const builder = transcript({ startAt: day * DAY })
      .prompt()
      .wait(5000);
    builder.call('Agent').result({ backgroundId: 'a' }).text().end({ backgroundAgents: 1 });
    builder
      .wait(day * 100_000)
      .notify('a')
      .wait(9000)
      .text()
      .end();
    box.write(`${PROJECTS}/app/${day}.jsonl`, String(builder));
  };
  addJob(1);
  expect((await box.run(['eta', 'backtest'])).stdout).toMatch(/Found 1 finished job .* too few to score/);
  for (const day of [4, 9]) addJob(day);
  const { jobs } = JSON.parse((await box.run(['eta', 'backtest', '--json'])).stdout);
  expect(jobs).toMatchObject({
    replayed: 3,
    glances: 70,
    methods: { elapsed: { logError: expect.any(Number) } },
  });
  expect(jobs.methods.model.coverage).toBeGreaterThan(0.5);
  expect((await box.run(['eta', 'backtest'])).stdout).toMatch(/3 finished jobs.*this model +as long again/s);
});
