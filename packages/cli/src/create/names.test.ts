import { expect, test } from 'vitest';
import { namesFor } from './names';

test.each(['air-quality', 'statusline-segment-air-quality'])('%s gets the prefix once', (typed) => {
  expect(namesFor(typed)).toEqual({
    segment: 'air-quality',
    folder: 'statusline-segment-air-quality',
    package: 'statusline-segment-air-quality',
  });
});

test('a scope goes into the package name alone', () => {
  expect(namesFor('@acme/weather')).toEqual({
    segment: 'weather',
    folder: 'statusline-segment-weather',
    package: '@acme/statusline-segment-weather',
  });
});

test.each([
  ['AirQuality', 'air-quality'],
  ['air quality', 'air-quality'],
  ['@acme/air_quality', '@acme/air-quality'],
  ['../up', 'up'],
  ["it's", 'it-s'],
  ['날씨', 'weather'],
  ['', 'weather'],
  ['statusline-segment-', 'weather'],
])('%j is refused with %j as the way out', (typed, suggestion) => {
  expect(() => namesFor(typed)).toThrow(`such as "${suggestion}"`);
});

test("a built-in's name is refused", () => {
  expect(() => namesFor('eta')).toThrow('"eta" is a built-in segment');
});

test('a name that is too long is refused', () => {
  expect(() => namesFor('a'.repeat(300))).toThrow('64 at most');
});
