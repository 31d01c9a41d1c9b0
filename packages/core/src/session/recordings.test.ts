import { expect, test } from 'vitest';
import { changesIn } from './fixtures/replay';

const jobs = (session) => session.jobs.map((job) => `${job.name ?? job.kind} ${job.state}`).join(', ');
const turnAndJobs = (session) => `${session.turn.origin} ${session.turn.state}: ${jobs(session)}`;
const tasks = (session) => session.tasks.map((task) => `${task.id}${task.status[0]}`).join(' ');

test('a workflow outlives its turn, until its notification', () => {
  expect(changesIn('workflow', turnAndJobs)).toEqual([
    'human running: ',
    'human running: audit running',
    'human done: audit running',
    'human done: audit done',
    'notification running: audit done',
    'notification done: audit done',
  ]);
});

test('a finished agent that is sent a message runs again, under the same prompt', () => {
  expect(changesIn('resume', jobs)).toEqual([
    'checker running',
    'checker done',
    'checker running',
    'checker done',
  ]);
  expect(changesIn('resume', (session) => session.promptedAt)).toHaveLength(1);
});

test('a teammate works, rests, is woken and is stopped, and the busy host keeps no turn running', () => {
  expect(changesIn('team', turnAndJobs, { state: 'busy', since: 0 })).toEqual([
    'human running: ',
    'human running: general-purpose running',
    'human running: ada running',
    'human done: ada running',
    'teammate running: ada done',
    'teammate running: ada running',
    'teammate done: ada running',
    'teammate running: ada done',
    'teammate done: ada done',
    'teammate running: ada done',
    'teammate done: ada done',
    'human running: ',
    'human running: general-purpose running',
    'human running: bob running',
    'human running: bob stopped',
    'human done: bob stopped',
  ]);
});

test('a forked skill is a job, whether Claude calls it or the person types it', () => {
  expect(changesIn('forked-skills', turnAndJobs).filter((each) => each.startsWith('human done'))).toEqual([
    'human done: deep-check running',
    'human done: deep-check done',
    'human done: typed-check running',
    'human done: typed-check done',
  ]);
});

test('monitors and shells are stopped, expire or finish, and an event ends none', () => {
  const states = (session) => session.jobs.map((job) => job.state).join(' ');
  expect(changesIn('monitors', states)).toEqual([
    'running',
    'stopped',
    'stopped running',
    'stopped stopped',
    'stopped stopped running',
    'stopped stopped running running',
    'stopped stopped stopped running',
    'stopped stopped stopped done',
  ]);
});

test('work that the person kills, or that dies with the host, is stopped, and resuming starts no turn', () => {
  const changes = changesIn('killed', turnAndJobs);
  expect(changes).toContain('human done: checker stopped, shell running');
  expect(changes.slice(-4)).toEqual([
    'human done: shell stopped, checker running',
    'human done: shell stopped, checker stopped',
    'human running: ',
    'human done: ',
  ]);
});

test('a finished list is cleared after five seconds, and not before', () => {
  expect(changesIn('cleared-tasks', tasks).slice(-6)).toEqual([
    '1c 2c 3c 4c 5c',
    '6p',
    '6p 7p',
    '6c 7p',
    '6c 7c',
    '6c 7c 8p',
  ]);
});

test('an update that a hook refuses is undone, and one for a missing task does nothing', () => {
  expect(changesIn('refused-tasks', tasks)).toEqual(['1p', '1p 2p', '1c 2p', '1p 2p', '1p 2i']);
  expect(changesIn('refused-tasks', (session) => session.tasks[1]?.activeText ?? '')).toEqual([
    'Doing step 2',
    'Polishing',
  ]);
});
