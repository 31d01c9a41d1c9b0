import { expect, test } from 'vitest';
import { ko } from '../../../config/src/languages/ko';
import { formatFor } from './format';
import { LINE_WORDS } from './words';

const { count, usd, duration, clock } = formatFor(LINE_WORDS);

test('counts round up into the next unit', () => {
  expect([0, 950, 999.6, 1234, 9960, 48_200, 999_600, 1_500_000, -1200].map(count).join(' ')).toBe(
    '0 950 1k 1.2k 10k 48k 1M 1.5M -1.2k',
  );
});

test('a small cost is not shown as none', () => {
  expect([0, 0.001, 0.42, 99.999, 128.4].map(usd).join(' ')).toBe('$0.00 <$0.01 $0.42 $100 $128');
});

test('a duration has its two largest units', () => {
  expect([-1, 42, 250, 240, 4210, 183_600].map((s) => duration(s * 1000))).toEqual([
    '0s',
    '42s',
    '4m 10s',
    '4m',
    '1h 10m',
    '2d 3h',
  ]);
  expect([59, 250].map((s) => duration(s * 1000, { smallest: 'minute' }))).toEqual(['<1m', '4m']);
  expect(formatFor(ko.line).duration(250_000)).toBe('4분 10초');
});

test('the clock is local', () => {
  expect(clock(new Date(2026, 0, 1, 9, 5).getTime())).toBe('09:05');
});

test('what is not a number is shown as unknown', () => {
  expect([count, usd, duration, clock].map((format) => format(Number.NaN))).toEqual(['?', '?', '?', '?']);
});

test('counts are written as Intl writes them', () => {
  const intl = new Intl.NumberFormat('en', { notation: 'compact' });
  for (let power = 0; power < 13; power++) {
    for (const lead of [1, 1.049, 1.05, 1.15, 2.5, 9.949, 9.95, 9.994, 9.995]) {
      const value = Math.round(lead * 10 ** power);
      expect(count(value)).toBe(intl.format(value).replace('K', 'k'));
    }
  }
});
