import { transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { sessionOf } from '../fixtures/session';
import { replay } from './replay';
import { replayJobs } from './replay-jobs';
import { scoresOf } from './scores';

/** What came last in the transcript at each glance, ten seconds of work apart. */
function glancesAt(builder) {
  const seen = [];
  replay(sessionOf(builder), {
    everyS: 10,
    look: ({ trace }) => trace.last,
    onTurn: (_, glances) => seen.push(...glances.map((glance) => glance.seen)),
  });
  return seen;
}

test('a glance sees only what had happened by then', () => {
  const session = transcript()
    .prompt()
    .wait(10_000)
    .call('Bash')
    .wait(20_000)
    .result()
    .wait(10_000)
    .text()
    .end();
  expect(glancesAt(session)).toEqual(['prompt', 'call', 'call', 'result']);
});

test('a thinking block stays hidden until the rest of its message is written', () => {
  const message = { messageId: 'answer', stopReason: 'end_turn' };
  const session = transcript()
    .prompt()
    .wait(10_000)
    .thinking('', message)
    .wait(20_000)
    .text('Done', message)
    .end();
  expect(glancesAt(session)).toEqual(['prompt', 'prompt', 'prompt']);
});

test('nobody glances during a wait on the person', () => {
  const session = transcript().prompt().wait(10_000).call('Bash').wait(300_000).result({ rejected: true });
  expect(glancesAt(session.wait(10_000).text().end())).toEqual(['prompt', 'failure']);
});

/** The truth at each glance at each job, a minute apart. */
function jobTruths(builder) {
  const jobs = [];
  replayJobs(sessionOf(builder), {
    everyS: 60,
    look: () => null,
    onJob: (_, glances) => jobs.push(glances.map(({ truthS }) => truthS)),
  });
  return jobs;
}

function launch(session, backgroundId) {
  return session.prompt().call('Agent').result({ backgroundId }).text().end({ backgroundAgents: 1 });
}

test('a job is watched until its last report is taken in, and one that was stopped is not scored', () => {
  const session = launch(transcript(), 'a').wait(150_000).notify('a').wait(10_000).text().end().wait(600_000);
  launch(session, 'b').wait(150_000).notify('b', 'killed').wait(10_000).text().end();
  expect(jobTruths(session)).toEqual([[160, 100, 40]]);
});

test('scores are ratios, with every time raised to 10 s', () => {
  const trials = [
    { elapsedS: 0, truthS: 100, remainingS: 200, lowS: 50, highS: 500 },
    { elapsedS: 10, truthS: 400, remainingS: 100, lowS: 20, highS: 200 },
    { elapsedS: 99, truthS: 1, remainingS: 5, lowS: 2, highS: 100 },
  ];
  expect(scoresOf(trials)).toEqual({
    logError: 1,
    within2x: 0.667,
    within3x: 0.667,
    medianError: 0.75,
    coverage: 0.667,
    rangeWidth: 10,
    logErrorByQuarter: [1.5, null, null, 0],
  });
});
