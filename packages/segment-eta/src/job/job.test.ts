import { conformance, draw, transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { eta } from '../eta';
import { sessionOf } from '../fixtures/session';
import { finishedIn } from '../history/read';
import { logOf } from '../model/scale';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const REVIEW = '<command-message>review</command-message>\n<command-name>/review</command-name>';

/** A turn of ten seconds that leaves these agents at work. */
function handOver(ids, session = transcript(), prompt = 'Look into it') {
  session.prompt(prompt).wait(5000);
  for (const backgroundId of ids) session.call('Agent').result({ backgroundId });
  return session.wait(5000).text().end({ backgroundAgents: ids.length });
}

function report(session, id, left = 0, status = 'completed') {
  return session.notify(id, status).wait(5000).text().end({ backgroundAgents: left });
}

/** Jobs of one agent that took these many minutes each. */
function pastJobs(minutes, prompt?, session = transcript({ startAt: 0 })) {
  for (const length of minutes) {
    const id = `agent-${session.now}`;
    report(handOver([id], session, prompt).wait(length * MINUTE - 15_000), id).wait(HOUR);
  }
  return session;
}

async function homeAfter(...sessions) {
  const home = scratch();
  for (const [index, session] of sessions.entries())
    await draw(eta(), { home, transcript: session, input: { session_id: `past-${index}` } });
  return home;
}

function withTeammate() {
  const details = { status: 'teammate_spawned', teammate_id: 'tester@team', name: 'tester' };
  return transcript().prompt().wait(5000).call('Agent').result({ details }).wait(5000).text();
}

conformance(test, eta(), { transcript: handOver(['a', 'b']).wait(MINUTE) });

test('the row follows the agents after the turn, with a time left and a range for a newcomer too', async () => {
  const session = report(handOver(['a', 'b', 'c']).wait(2 * MINUTE), 'a', 2).wait(MINUTE);
  const { text, data } = await draw(eta(), { transcript: session });
  expect(text).toMatch(/1\/3 agents.*~\d+ min left|~\d+ min left.*1\/3 agents/);
  expect(data).toMatchObject({ state: 'done', elapsedS: 5, backgroundAgents: 2 });
  expect(data.job).toMatchObject({ state: 'running', elapsedS: 195, done: 1, total: 3 });
  expect(data.job.lowS).toBeLessThan(data.job.remainingS);
  expect(data.job.remainingS).toBeLessThan(data.job.highS);
});

test('the job runs until the last report is taken in, and is then timed from its prompt', async () => {
  const session = report(handOver(['a', 'b']).wait(2 * MINUTE), 'a', 1, 'failed').wait(4 * MINUTE);
  const reported = await draw(eta(), { transcript: session.notify('b') });
  expect(reported.text).toMatch(/min left.* · 1\/2 agents done · 1 failed · 6 min so far$/);
  const { text, data } = await draw(eta(), { transcript: session.wait(16_000) });
  expect(text).toMatch(/min left .* · 1\/2 agents done · 1 failed · 7 min so far$/);
  expect(data.job).toMatchObject({ state: 'running', running: 0, remainingS: data.remainingS });
  expect(await draw(eta(), { transcript: session.text().end().wait(MINUTE) })).toMatchObject({
    text: '✓ done in 7 min · 2 agents · 1 failed',
    data: { elapsedS: 16, job: { state: 'done', elapsedS: 391, remainingS: 0 } },
  });
});

test('a prompt while agents work does not end the job, and one after it starts another', async () => {
  const session = handOver(['a'])
    .wait(MINUTE)
    .prompt('How is it going?')
    .wait(5000)
    .text()
    .end({ backgroundAgents: 1 });
  expect((await draw(eta(), { transcript: session })).text).toMatch(/1 agent working.*1 min so far/);
  report(session.wait(MINUTE), 'a').wait(MINUTE).prompt().wait(9000);
  expect((await draw(eta(), { transcript: session })).data.job).toMatchObject({ total: 0, elapsedS: 9 });
});

test('a background shell does not keep a job running', async () => {
  const session = transcript()
    .prompt()
    .call('Bash')
    .result({ backgroundId: 'server' })
    .text()
    .end()
    .wait(MINUTE);
  expect((await draw(eta(), { transcript: session, hostStatus: 'shell' })).data.job.state).toBe('done');
});

test('a workflow does', async () => {
  const details = { status: 'async_launched', taskId: 'w1', taskType: 'local_workflow' };
  const session = transcript().prompt().call('Workflow').result({ details }).text();
  session.record({ type: 'system', subtype: 'turn_duration', pendingWorkflowCount: 1 }).wait(9 * MINUTE);
  expect((await draw(eta(), { transcript: session })).text).toMatch(/1 workflow working.*9 min so far/);
});

test("a teammate keeps the host busy and the job running, but not the turn's clock", async () => {
  const session = withTeammate();
  const hostStatus = { state: 'busy', since: session.now - 10_000 };
  expect((await draw(eta(), { transcript: session.wait(MINUTE), hostStatus })).data).toMatchObject({
    state: 'done',
    elapsedS: 10,
    job: { state: 'running', crew: 'teammate', elapsedS: 70 },
  });
});

test("a teammate's message goes on with the job, and is not taken for the person's prompt", async () => {
  const session = withTeammate().wait(MINUTE);
  session.record({
    type: 'user',
    message: { content: '<teammate-message teammate_id="tester">Hi</teammate-message>' },
  });
  expect((await draw(eta(), { transcript: session.wait(6000) })).data.job.elapsedS).toBe(76);
});

test('agents that are gone with no word are not done, and teach nothing', async () => {
  const session = handOver(['a', 'b']).wait(MINUTE);
  const hostStatus = { state: 'idle', since: session.now };
  const { text, data } = await draw(eta(), { transcript: session.wait(MINUTE), hostStatus });
  expect(text).toBe('? no word from 2 agents');
  expect(data.job).toMatchObject({ state: 'done', done: 0 });
  expect(finishedIn(sessionOf(session)).jobs).toEqual([]);
  expect(finishedIn(sessionOf(report(handOver(['a']), 'a', 0, 'killed'))).jobs).toEqual([]);
});

test("a plain turn's job has the turn's figures", async () => {
  const { data } = await draw(eta(), { transcript: transcript().prompt().wait(MINUTE) });
  const { progress, remainingS, lowS, highS, shown } = data;
  expect(data.job).toMatchObject({ crew: null, progress, remainingS, lowS, highS, shown });
});

test('the bar is further along when more of the agents are done', async () => {
  const progressWith = async (done) => {
    const session = handOver(['a', 'b', 'c', 'd', 'e']).wait(MINUTE);
    for (const [index, id] of done.entries()) report(session, id, 4 - index);
    return (await draw(eta(), { transcript: session.wait(MINUTE) })).data.job.progress;
  };
  expect(await progressWith(['a', 'b', 'c'])).toBeGreaterThan((await progressWith([])) + 0.2);
});

function queueReport(session, id) {
  const content = `<task-notification><task-id>${id}</task-id><status>completed</status></task-notification>`;
  return session.record({ type: 'queue-operation', operation: 'enqueue', content });
}

test("the job's figures neither jump nor vanish as its turns and agents end", async () => {
  const home = scratch();
  const session = transcript().prompt('Look into it');
  const frames = [];
  async function watch(seconds) {
    for (let second = 0; second < seconds; second++)
      frames.push((await draw(eta(), { home, transcript: session.wait(1000) })).data.job);
  }
  await watch(2);
  for (const backgroundId of ['a', 'b']) session.call('Agent').result({ backgroundId });
  const steps = [
    () => session,
    () => session.text().end({ backgroundAgents: 2 }),
    () => queueReport(session.wait(MINUTE), 'a'),
    () => session.notify('a'),
    () => session.text().end({ backgroundAgents: 1 }),
    () => queueReport(session, 'b'),
    () => session.notify('b'),
  ];
  for (const step of steps) {
    step();
    await watch(1);
  }
  await watch(16);
  // Until the launch, the figure was that of a plain turn.
  expect(frames[2].shown).toEqual(frames[1].shown);
  frames.slice(3).forEach(({ state, remainingS, shown, progress }, index) => {
    const before = frames[index + 2];
    expect({ state, shown }).toEqual({
      state: 'running',
      shown: expect.objectContaining({ low: expect.any(Number) }),
    });
    expect(Math.abs(logOf(remainingS) - logOf(before.remainingS))).toBeLessThan(0.5);
    expect(progress).toBeGreaterThanOrEqual(before.progress);
  });
});

test('a queued report that wakes no turn keeps the job running only for a moment', async () => {
  const session = queueReport(handOver(['a']).wait(MINUTE), 'a');
  const jobAfter = async (ms) => (await draw(eta(), { transcript: session.wait(ms) })).data.job;
  expect(await jobAfter(1000)).toMatchObject({ state: 'running', running: 0, endedAt: null });
  expect(await jobAfter(5000)).toMatchObject({ state: 'done', remainingS: 0, progress: 1 });
});

test('a command whose jobs always take about as long counts down, until this one has outlasted them', async () => {
  const home = await homeAfter(pastJobs([29, 30, 30, 31, 30, 29, 31, 30], REVIEW));
  const left = async (minutes, more) => {
    const session = handOver(['a'], transcript(), REVIEW).wait(minutes * MINUTE);
    return (await draw(eta(), { transcript: session, ...more })).data.job.remainingS;
  };
  expect(await left(1, { home })).toBeGreaterThan(20 * 60);
  expect(await left(27, { home })).toBeLessThan(8 * 60);
  expect((await left(100, { home })) / (await left(100))).toBeCloseTo(1, 1);
});

test('a wait on the person is no part of a job', async () => {
  const session = transcript().prompt().call('AskUserQuestion').wait(HOUR).result();
  session.call('Agent').result({ backgroundId: 'a' }).text().end({ backgroundAgents: 1 }).wait(MINUTE);
  expect(finishedIn(sessionOf(report(session, 'a'))).jobs).toMatchObject([{ workS: 65, crew: 'agent' }]);
});

test("an agent's permission prompt is shown, and stops the job's clock", async () => {
  const home = scratch();
  const session = handOver(['a']);
  const look = (state, since) => draw(eta(), { home, transcript: session, hostStatus: { state, since } });
  const started = session.now - 10_000;
  const asked = session.wait(50_000).now;
  await look('busy', started);
  session.wait(5 * MINUTE);
  expect((await look('waiting', asked)).text).toMatch(
    /% · waiting for you · 1 agent working · 1 min so far$/,
  );
  const allowed = session.wait(5 * MINUTE).now;
  session.wait(10_000);
  expect((await look('busy', allowed)).data.job.elapsedS).toBe(70);
});
