import { expect, test } from 'vitest';
import { newWatch, nextEvent } from './events';

const job = { startedAt: 0, turnEndedAt: null, hasCrew: false };
const working = { state: 'working', since: 0, status: null, job };
const done = (since, more = {}) => ({
  ...working,
  state: 'done',
  since,
  job: { ...job, turnEndedAt: since, ...more },
});
const waiting = (since) => ({ ...working, state: 'waiting', since, status: { state: 'waiting', since } });

/** The events of a window that opens at its first look. Each look is its time and what it finds. */
function eventsOf(...looks) {
  let watch = newWatch(looks[0][0]);
  return looks.flatMap(([now, activity]) => {
    const next = nextEvent(watch, activity, { now, afterMs: 30_000 });
    watch = next.watch;
    return next.event ? [`${next.event.kind} at ${now}`] : [];
  });
}

test('each wait is an event, and the end is one', () => {
  expect(
    eventsOf(
      [40_000, waiting(40_000)],
      [41_000, waiting(40_000)],
      [42_000, waiting(42_000)],
      [43_000, working],
      [44_000, done(44_000)],
      [45_000, done(44_000)],
    ),
  ).toEqual(['waiting at 40000', 'waiting at 42000', 'done at 44000']);
});

test('a job that ends young is never told of, and a wait in a young job is when the job is old enough', () => {
  expect(eventsOf([1000, working], [5000, done(5000)], [90_000, done(5000)])).toEqual([]);
  expect(eventsOf([5000, waiting(5000)], [29_000, waiting(5000)], [30_000, waiting(5000)])).toEqual([
    'waiting at 30000',
  ]);
});

test('a job that a hook sets going again is done once', () => {
  expect(eventsOf([0, working], [40_000, done(40_000)], [41_000, working], [50_000, done(50_000)])).toEqual([
    'done at 40000',
  ]);
});

test("the moment between an agent's end and the turn that it wakes is not the end", () => {
  const crew = { hasCrew: true };
  expect(
    eventsOf(
      [0, working],
      [40_000, done(40_000, crew)],
      [41_000, working],
      [50_000, done(50_000, crew)],
      [52_000, done(50_000, crew)],
    ),
  ).toEqual(['done at 52000']);
});

test('what ended before the window had the session is no news, even if the transcript comes late', () => {
  const idle = { ...working, state: 'idle', job: null };
  expect(eventsOf([90_000, idle], [91_000, done(40_000)])).toEqual([]);
  expect(eventsOf([90_000, { ...waiting(40_000), status: null }])).toEqual([]);
});

test('nor is the job of a host that was killed', () => {
  const status = { state: 'idle', since: 90_000, startedAt: 89_000 };
  expect(eventsOf([90_000, working], [91_000, { ...done(90_000, { turnEndedAt: 40_000 }), status }])).toEqual(
    [],
  );
});

test('a job that began and ended between two looks is news', () => {
  expect(eventsOf([0, { ...working, state: 'idle', job: null }], [41_000, done(40_000)])).toEqual([
    'done at 41000',
  ]);
});
