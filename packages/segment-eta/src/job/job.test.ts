import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { conformance, draw, transcript } from 'statusline-kit/testing';
import { expect, onTestFinished, test } from 'vitest';
import { eta } from '../eta';
import { sessionOf } from '../fixtures/session';
import { finishedIn } from '../history/read';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const REVIEW = '<command-message>review</command-message>\n<command-name>/review</command-name>';

function scratchHome() {
  const home = mkdtempSync(join(tmpdir(), 'eta-'));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  return home;
}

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
  const home = scratchHome();
  for (const [index, session] of sessions.entries())
    await draw(eta(), { home, transcript: session, input: { session_id: `past-${index}` } });
  return home;
}

function withTeammate() {
  const details = { status: 'teammate_spawned', teammate_id: 'tester@team', name: 'tester' };
  return transcript().prompt().wait(5000).call('Agent').result({ details }).wait(5000).text();
}

conformance(test, eta(), { transcript: handOver(['a', 'b']).wait(MINUTE) });

test('the row follows the agents after the turn, with no time left for a newcomer', async () => {
  const session = report(handOver(['a', 'b', 'c']).wait(2 * MINUTE), 'a', 2).wait(MINUTE);
  const { text, data } = await draw(eta(), { transcript: session });
  expect(text).toBe('▰▰▰▱▱▱▱▱▱▱ 1/3 agents done · 3 min so far');
  expect(data).toMatchObject({ state: 'done', elapsedS: 5, backgroundAgents: 2 });
  expect(data.job).toMatchObject({ state: 'running', elapsedS: 195, remainingS: null, done: 1, total: 3 });
});

test('the job runs until the last report is taken in, and is then timed from its prompt', async () => {
  const session = report(handOver(['a', 'b']).wait(2 * MINUTE), 'a', 1, 'failed').wait(4 * MINUTE);
  const reported = await draw(eta(), { transcript: session.notify('b') });
  expect(reported.text).toMatch(/^▰{10} 1\/2 agents done · 6 min so far · 1 failed$/);
  const { text, data } = await draw(eta(), { transcript: session.wait(6000) });
  expect(text).toMatch(/min left .* · 1\/2 agents done · 6 min so far$/);
  expect(data.job).toMatchObject({ state: 'running', running: 0, remainingS: data.remainingS });
  expect(await draw(eta(), { transcript: session.text().end().wait(MINUTE) })).toMatchObject({
    text: '✓ done in 6 min · 2 agents · 1 failed',
    data: { elapsedS: 6, job: { state: 'done', elapsedS: 381, remainingS: 0 } },
  });
});

test('a prompt while agents work does not end the job, and one after it starts another', async () => {
  const session = handOver(['a'])
    .wait(MINUTE)
    .prompt('How is it going?')
    .wait(5000)
    .text()
    .end({ backgroundAgents: 1 });
  expect((await draw(eta(), { transcript: session })).text).toBe('◐ 1 agent working · 1 min so far');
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
  expect((await draw(eta(), { transcript: session })).text).toBe('◐ 1 workflow working · 9 min so far');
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

test('the time left is what past jobs had left, and is withheld past the longest of them', async () => {
  const home = await homeAfter(pastJobs([1, 8, 10, 12]));
  const at = (minutes) => draw(eta(), { home, transcript: handOver(['a']).wait(minutes * MINUTE - 10_000) });
  expect(await at(4)).toMatchObject({
    text: '◐ 1 agent working · ~6 min left · 4 min so far',
    data: { job: { remainingS: 360 } },
  });
  expect((await at(20)).data.job.remainingS).toBeNull();
});

test('runs of the same command count first, and other crews not at all', async () => {
  const home = await homeAfter(
    pastJobs([2, 2, 2, 2]),
    pastJobs([30, 30, 30], REVIEW, transcript({ startAt: 99 * HOUR })),
  );
  const left = async (session) =>
    (await draw(eta(), { home, transcript: session.wait(50_000) })).data.job.remainingS;
  expect(await left(handOver(['a'], transcript(), REVIEW))).toBe(29 * 60);
  expect(await left(handOver(['b']))).toBe(60);
  expect(await left(withTeammate())).toBeNull();
});

test('a wait on the person is no part of a job', async () => {
  const session = transcript().prompt().call('AskUserQuestion').wait(HOUR).result();
  session.call('Agent').result({ backgroundId: 'a' }).text().end({ backgroundAgents: 1 }).wait(MINUTE);
  expect(finishedIn(sessionOf(report(session, 'a'))).jobs).toMatchObject([{ workS: 65, crew: 'agent' }]);
});

test("an agent's permission prompt is shown, and stops the job's clock", async () => {
  const home = scratchHome();
  const session = handOver(['a']);
  const look = (state, since) => draw(eta(), { home, transcript: session, hostStatus: { state, since } });
  const started = session.now - 10_000;
  const asked = session.wait(50_000).now;
  await look('busy', started);
  session.wait(5 * MINUTE);
  expect((await look('waiting', asked)).text).toBe('◐ 1 agent working · waiting for you · 1 min so far');
  const allowed = session.wait(5 * MINUTE).now;
  session.wait(10_000);
  expect((await look('busy', allowed)).data.job.elapsedS).toBe(70);
});
