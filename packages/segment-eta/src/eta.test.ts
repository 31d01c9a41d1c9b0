import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { segmentStore } from '@statusline-kit/core/internal';
import { conformance, draw, transcript } from 'statusline-kit/testing';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../../test/scratch';
import { eta } from './eta';
import { append, TURNS } from './history/log';
import { summarize } from './history/summarize';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

function building(session = transcript()) {
  return session
    .prompt('Fix the build')
    .wait(4000)
    .call('Bash', { command: 'npm run build' })
    .wait(3 * MINUTE);
}

/** Finished turns of varied lengths. */
function past(turns, startAt?) {
  const session = transcript({ startAt });
  for (let turn = 0; turn < turns; turn++)
    session
      .prompt()
      .wait(5000 * 2 ** (turn % 7))
      .text()
      .end()
      .wait(MINUTE);
  return session;
}

function todos(done, total) {
  return {
    todos: Array.from({ length: total }, (_, index) => ({ status: index < done ? 'completed' : 'pending' })),
  };
}

conformance(test, eta(), { transcript: building() });

describe('a running turn', () => {
  test('is calculating in its first moments, though the data already has an estimate', async () => {
    const { text, data } = await draw(eta(), { transcript: transcript().prompt().wait(2000) });
    expect(text).toMatch(/ \d+% · calculating$/);
    expect(data.state).toBe('running');
    expect(data.lowS).toBeLessThan(data.remainingS);
    expect(data.remainingS).toBeLessThan(data.highS);
  });

  test('leads with one figure for a newcomer too, and adds the range where there is room', async () => {
    const at = async (width) => (await draw(eta(), { transcript: building(), width })).text;
    expect(await at(56)).toMatch(/^[▰▱]{10} \d+% · ~\d+ min left \(<?\d+–\d+ min\)$/);
    expect(await at(32)).toMatch(/^[▰▱]{10} \d+% · ~\d+ min left$/);
    expect(await at(14)).toMatch(/^~\d+ min left$/);
  });

  test('keeps the range before the bar, or leaves it out, if asked', async () => {
    const always = await draw(eta({ range: 'always' }), { transcript: building(), width: 30 });
    expect(always.text).toMatch(/^~\d+ min left \(<?\d+–\d+ min\)$/);
    expect((await draw(eta({ range: 'never' }), { transcript: building() })).text).toMatch(/~\d+ min left$/);
  });

  test('leaves a step undone when the update to it is refused', async () => {
    const session = building().result();
    for (const id of ['1', '2'])
      session.call('TaskCreate').result({ details: { task: { id, subject: 'Step' } } });
    session.call('TaskUpdate', { taskId: '1', status: 'completed' }).result({ failed: true });
    session
      .call('TaskUpdate', { taskId: '2', status: 'completed' })
      .result({ details: { success: false, taskId: '2' } });
    expect((await draw(eta(), { transcript: session })).data.steps).toEqual({ done: 0, total: 2 });
  });

  test('counts steps, and expects less time when fewer are left', async () => {
    const at = (done) =>
      draw(eta(), {
        transcript: transcript().prompt().wait(MINUTE).call('TodoWrite', todos(done, 7)).result(),
      });
    const [early, late] = [await at(2), await at(6)];
    expect(early.text).toContain('2/7 steps');
    expect(late.data.remainingS).toBeLessThan(early.data.remainingS);
    expect(late.data.progress).toBeGreaterThan(early.data.progress);
  });

  test('is not full even with every step done', async () => {
    const session = building().result().call('TodoWrite', todos(7, 7)).result();
    const { text, data } = await draw(eta(), { transcript: session });
    expect(text).toContain('7/7 steps');
    expect(data.progress).toBeLessThan(1);
  });

  test('can show the time of day at which it should end', async () => {
    expect((await draw(eta({ finishTime: true }), { transcript: building() })).text).toMatch(
      /ends around \d\d:\d\d/,
    );
  });

  test('can show facts alone', async () => {
    const session = building().result().call('TodoWrite', todos(2, 7));
    expect((await draw(eta({ mode: 'facts' }), { transcript: session })).text).toBe(
      'working · 3 min · 2 calls · 2/7 steps',
    );
  });

  test('follows the locale and the glyph set', async () => {
    const korean = await draw(eta({ range: 'never' }), { transcript: building(), config: { locale: 'ko' } });
    expect(korean.text).toMatch(/약 \d+분 남음$/);
    expect((await draw(eta(), { transcript: building(), config: { glyphs: 'ascii' } })).text).toMatch(
      /^[ -~]+$/,
    );
  });

  test('has an estimate in the first frame of a session too long to read at once', async () => {
    const session = transcript()
      .prompt()
      .call('Read')
      .result({ text: 'x'.repeat(3_000_000) })
      .text()
      .end();
    const { data } = await draw(eta(), {
      transcript: building(session),
      settle: false,
      config: { budgetMs: 200 },
    });
    expect(data).toMatchObject({ state: 'running', calls: 1, elapsedS: 184, remainingS: expect.any(Number) });
  });
});

test('a refresh with nothing new to keep writes nothing', async () => {
  const home = scratch();
  const state = join(home, '.claude', 'statusline');
  const stored = () =>
    readdirSync(state, { recursive: true, encoding: 'utf8' })
      .filter((name) => /(^|[\\/])eta[\\/]/.test(name))
      .map((name) => [name, statSync(join(state, name)).mtimeMs, readFileSync(join(state, name), 'utf8')]);
  const session = building(past(2)).wait(5 * MINUTE);
  for (const step of [() => session, () => session.result().text().end()]) {
    const hostStatus = { state: 'busy', since: 0 };
    await draw(eta(), { home, transcript: step(), hostStatus });
    const before = stored();
    await draw(eta(), { home, transcript: session.wait(200), hostStatus });
    expect(before.length).toBeGreaterThan(0);
    expect(stored()).toEqual(before);
  }
});

describe('a turn that is over', () => {
  test('is idle, and draws nothing, before the first prompt', async () => {
    expect(await draw(eta())).toMatchObject({
      text: '',
      data: { state: 'idle', calls: 0, remainingS: null },
    });
  });

  test('says how long it took, and gives its row back after five minutes or as told', async () => {
    const session = building()
      .result()
      .wait(3 * MINUTE)
      .text()
      .end();
    const data = {
      state: 'done',
      progress: 1,
      remainingS: 0,
      elapsedS: 364,
      job: { state: 'done', elapsedS: 364 },
    };
    expect(await draw(eta(), { transcript: session.wait(5 * MINUTE - 1) })).toMatchObject({
      text: '✓ done in 6 min',
      data,
    });
    expect(await draw(eta(), { transcript: session.wait(1) })).toMatchObject({ status: 'empty', data });
    expect((await draw(eta({ hideAfterS: 3600 }), { transcript: session })).text).toBe('✓ done in 6 min');
  });

  test('is stopped after an interrupt, with no estimate', async () => {
    expect(await draw(eta(), { transcript: building().interrupt() })).toMatchObject({
      text: '■ stopped after 3 min',
      data: { state: 'stopped', remainingS: null },
    });
  });
});

describe('waiting on the person', () => {
  test('is what a command that took all night was doing', async () => {
    const session = building()
      .wait(DAY / 2)
      .result()
      .wait(2000)
      .text()
      .end();
    expect((await draw(eta(), { transcript: session })).data.elapsedS).toBe(6);
  });

  test('stops the clock while the host says so', async () => {
    const session = building();
    const { text, data } = await draw(eta(), {
      transcript: session,
      hostStatus: { state: 'waiting', since: session.now - 3 * MINUTE },
    });
    expect(data).toMatchObject({ elapsedS: 4, waiting: true });
    expect(text).toMatch(/% · waiting for you$/);
  });

  test.each([
    ['a permission', 'Bash', 'waiting'],
    ['an answer', 'AskUserQuestion', undefined],
  ])('for %s moves the bar neither then nor afterwards', async (_, tool, state) => {
    const home = scratch();
    const session = building().result().call(tool);
    const look = async (hostStatus) => (await draw(eta(), { home, transcript: session, hostStatus })).data;
    const since = session.now;
    const before = await look({ state: 'busy', since: since - MINUTE });
    session.wait(10 * MINUTE);
    expect(await look(state && { state, since })).toMatchObject({
      waiting: true,
      progress: before.progress,
      elapsedS: 184,
    });
    const answered = session.wait(MINUTE).result().now;
    expect(await look({ state: 'busy', since: answered })).toMatchObject({
      waiting: false,
      progress: before.progress,
    });
  });

  test('is left out after a permission prompt during which no frame was drawn', async () => {
    const home = scratch();
    const session = transcript();
    const look = async (since) =>
      (await draw(eta(), { home, transcript: session, hostStatus: { state: 'busy', since } })).data.elapsedS;
    const started = session.now;
    session.prompt().wait(9000);
    expect(await look(started)).toBe(9);
    const allowed = session
      .wait(1000)
      .call('Bash', { command: 'make' })
      .wait(5 * MINUTE).now;
    session.wait(20_000);
    expect(await look(allowed)).toBe(30);
    session.wait(10_000).result().text().end();
    expect(await look(allowed)).toBe(40);
  });
});

describe('history', () => {
  const inSession = (home, session_id, session) =>
    draw(eta(), { home, transcript: session, input: { session_id } });
  const samples = async (home) =>
    (await inSession(home, 'probe', building(transcript({ startAt: 99 * DAY })))).data.samples;
  const folder = (home) => join(home, '.claude', 'statusline', 'data', 'eta');

  test('grows as turns finish, and counts those that a fork repeats once', async () => {
    const home = scratch();
    await inSession(home, 'first', past(3));
    await inSession(home, 'first', past(4));
    await inSession(home, 'fork', past(6));
    await inSession(home, 'other', past(2, DAY));
    expect(await samples(home)).toBe(8);
  });

  test('when large, is summarized in the background', async () => {
    const home = scratch();
    const store = segmentStore(join(home, '.claude', 'statusline'), { name: 'eta' });
    const turn = { mark: 1, workS: 60, calls: 0, shortGapsS: 60, skill: null };
    append(
      store,
      TURNS,
      Array.from({ length: 1000 }, (_, startedAt) => ({ ...turn, startedAt })),
    );
    summarize(store);
    await draw(eta(), { home, transcript: past(2), settle: false });
    expect(await samples(home)).toBe(1000);
    await draw(eta(), { home, transcript: past(2) });
    expect(await samples(home)).toBe(1002);
  });

  test('keeps nothing of what was said or run', async () => {
    const home = scratch();
    await inSession(home, 'first', building().result({ text: 'secret' }).text('secret').end());
    const stored = readdirSync(folder(home)).map((name) => readFileSync(join(folder(home), name), 'utf8'));
    expect(stored).toHaveLength(4);
    expect(stored.join()).not.toMatch(/secret|build/);
  });

  test('rebuilds a damaged summary from its log', async () => {
    const home = scratch();
    await inSession(home, 'first', past(5));
    writeFileSync(join(folder(home), 'lengths-v1.json'), '{"all":[["x"]]}');
    expect(await samples(home)).toBe(5);
  });

  test('learns that a command always takes about as long', async () => {
    const home = scratch();
    const release = '<command-message>release</command-message>\n<command-name>/release</command-name>';
    const before = past(12, DAY);
    for (let run = 0; run < 8; run++)
      before
        .prompt(release)
        .wait(580_000 + run * 5000)
        .text()
        .end();
    await inSession(home, 'first', before);
    const { data } = await inSession(home, 'second', transcript().prompt(release).wait(MINUTE));
    expect(data.remainingS).toBeGreaterThan(400);
    expect(data.remainingS).toBeLessThan(620);
  });

  test('feeds the published method too', async () => {
    const session = transcript();
    for (const calls of [2, 4, 6, 8, 10]) {
      session.prompt();
      for (let call = 0; call < calls; call++) session.call('Bash').wait(10_000).result();
      session.text().end();
    }
    session.prompt().call('Bash').result().call('Bash').result().call('Bash');
    // The 45th percentile of 4, 6, 8 and 10 calls is 6.7, which leaves 3.7 calls of 10 s.
    expect((await draw(eta({ method: 'calls' }), { transcript: session })).data.remainingS).toBe(37);
  });
});

test('a failure is shown with its cause, however long ago it was', async () => {
  const session = transcript().prompt().call('Bash').result().fail().wait(3_600_000);
  expect(await draw(eta(), { transcript: session })).toMatchObject({
    text: expect.stringMatching(/^✗ failed: API error/),
    data: { state: 'stopped', failure: expect.stringMatching(/^API error/) },
  });
  const interrupted = transcript().prompt().call('Bash').interrupt();
  expect((await draw(eta(), { transcript: interrupted })).data.failure).toBeNull();
});
