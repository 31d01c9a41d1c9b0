import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ko } from '../../../config/src/languages/ko';
import { nextCalm, roundMinutes } from './calm';
import { timeText, WORDS } from './words';

function reading(second, remainingS, progress = 0.5, totalSteps = 0) {
  return {
    workMs: second * 1000,
    estimate: { remainingS, lowS: remainingS / 4, highS: remainingS * 3 },
    progress,
    totalSteps,
  };
}

function play([first, ...rest]) {
  const frames = [nextCalm(undefined, first)];
  for (const each of rest) frames.push(nextCalm(frames.at(-1), each));
  return frames;
}

const seconds = (count, make) => play(Array.from({ length: count }, (_, second) => make(second)));

test('an estimate that wavers around a boundary keeps one figure', () => {
  const frames = seconds(300, (second) => reading(second, second % 2 ? 200 : 225));
  expect(new Set(frames.map((frame) => frame.shown.remaining)).size).toBe(1);
});

test('news that the end is near is shown within half a minute', () => {
  expect(seconds(30, (second) => reading(second, second === 0 ? 600 : 15)).at(-1).shown.remaining).toBe(0);
});

test('after a long pause the display is that of the new estimate', () => {
  expect(play([reading(0, 60, 0.1), reading(600, 1200, 0.8)]).at(-1)).toMatchObject({
    shown: { remaining: 20 },
    progress: 0.8,
  });
});

test('the bar creeps on while its evidence stands still', () => {
  expect(seconds(120, (second) => reading(second, 300)).at(-1).progress).toBeGreaterThan(0.53);
});

test('a todo list that grows can send the bar back', () => {
  expect(play([reading(0, 60, 0.8, 2), reading(1, 600, 0.3, 9)]).at(-1).progress).toBeLessThan(0.5);
});

test('whatever else the model says, the bar never goes back or fills, and a figure stays for 12 s', () => {
  const said = fc.tuple(fc.integer({ min: 1, max: 20_000 }), fc.integer({ min: 0, max: 97 }));
  fc.assert(
    fc.property(fc.array(said, { minLength: 2, maxLength: 200, size: 'max' }), (estimates) => {
      const frames = play(estimates.map(([left, percent], second) => reading(second, left, percent / 100)));
      let changedAt = 0;
      frames.slice(1).forEach(({ at, progress, shown }, index) => {
        expect(progress >= frames[index].progress && progress < 1).toBe(true);
        expect(shown.low <= shown.remaining && shown.remaining <= shown.high).toBe(true);
        if (shown.remaining === frames[index].shown.remaining) return;
        expect(at - changedAt).toBeGreaterThanOrEqual(12_000);
        changedAt = at;
      });
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('times are round, and have no seconds', () => {
  const times = [59, 250, 1330, 3590, 4300].map(roundMinutes);
  expect(times.map((time) => timeText(time, WORDS))).toEqual([
    '<1 min',
    '4 min',
    '20 min',
    '1 h',
    '1 h 10 min',
  ]);
  expect(timeText(70, ko.eta)).toBe('1시간 10분');
});
