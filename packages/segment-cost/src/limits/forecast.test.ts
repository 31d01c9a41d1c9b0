import { expect, test } from 'vitest';
import { runsOutAt } from './forecast';
import { hoursOf } from './hours';

/** The 5th is a Monday. */
const at = (day, hour) => new Date(2026, 0, day, hour).getTime();
const FRIDAY_EVENING = at(23, 18);

/** A dollar in each hour from nine to five, on these days of the week since `firstDay`. */
function habit(weekdays, firstDay = 5) {
  const days = Array.from({ length: 24 - firstDay }, (_, day) => firstDay + day);
  const amounts = days
    .filter((day) => weekdays.includes(new Date(at(day, 0)).getDay()))
    .flatMap((day) => [9, 10, 11, 12, 13, 14, 15, 16].map((hour) => at(day, hour)))
    .map((time) => ({ usd: 1, from: time, at: time }));
  return hoursOf(amounts, FRIDAY_EVENING);
}

const WEEKDAYS = [1, 2, 3, 4, 5];
const week = (percent) => ({ id: 'seven_day', percent, resetsAt: at(26, 9) });

test('80% on Friday evening is no worry for someone who never works weekends', () => {
  expect(runsOutAt(week(80), FRIDAY_EVENING, () => habit(WEEKDAYS))).toBeNull();
});

test('it runs out in the working hours of someone who does', () => {
  const outAt = runsOutAt(week(80), FRIDAY_EVENING, () => habit([0, ...WEEKDAYS, 6]));
  expect(outAt).toBeGreaterThan(at(25, 9));
  expect(outAt).toBeLessThan(at(25, 17));
});

test('a pace that would last round the clock can be too fast for the working hours', () => {
  const [window, mondayMorning] = [{ ...week(55), resetsAt: at(29, 18) }, at(26, 17)];
  expect(runsOutAt(window, mondayMorning, () => null)).toBeNull();
  expect(runsOutAt(window, mondayMorning, () => habit(WEEKDAYS))).toBeLessThan(at(28, 17));
});

test('one week is too little to tell a habit, and so are a few hours', () => {
  expect(habit(WEEKDAYS, 19)).toBeNull();
  expect(habit([1], 12)).toBeNull();
});

test('the five-hour limit goes by the clock', () => {
  const window = { id: 'five_hour', percent: 50, resetsAt: at(23, 21) };
  expect(runsOutAt(window, FRIDAY_EVENING, () => habit(WEEKDAYS))).toBe(at(23, 20));
});
