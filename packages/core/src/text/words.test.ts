import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { en } from '../languages';
import { locales, wordFor, wordsIn } from './words';

const PACKAGES = fileURLToPath(new URL('../../..', import.meta.url));

function sourceOf(name) {
  const folder = join(PACKAGES, name, name === 'claude-plugin' ? 'hooks' : 'src');
  return readdirSync(folder, { recursive: true })
    .filter((file) => /\.tsx?$/.test(file) && !/\.test\.|fixtures|languages/.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8'))
    .join('\n');
}

test('every phrase is used, as words.group.phrase or as words.phrase in a package that takes its group', () => {
  const sources = readdirSync(PACKAGES)
    .filter((name) => !name.startsWith('.'))
    .map(sourceOf);
  const unused = Object.entries(en).flatMap(([group, phrases]) => {
    const takers = sources.filter((source) => new RegExp(`words\\.${group}\\b(?!\\.)`).test(source));
    const isUsed = (phrase) =>
      sources.some((source) => new RegExp(`words\\.${group}\\.${phrase}\\b`).test(source)) ||
      takers.some((source) => new RegExp(`words\\.${phrase}\\b`).test(source));
    return Object.keys(phrases).flatMap((phrase) => (isUsed(phrase) ? [] : `${group}.${phrase}`));
  });
  expect(unused).toEqual([]);
});

test('every language file is listed, under a locale that has names for the weekdays', () => {
  const files = readdirSync(join(PACKAGES, 'core', 'src', 'languages')).filter((file) =>
    /^(?!index).*\.ts$/.test(file),
  );
  expect(locales.map((locale) => `${locale}.ts`).sort()).toEqual(files.sort());
  expect(Intl.DateTimeFormat.supportedLocalesOf(locales)).toEqual(locales);
});

test('a locale with no language gets English, and a value with no word stays as it is', () => {
  expect(wordsIn('tlh')).toBe(en);
  const { efforts } = wordsIn('ko').model;
  expect(['low', 'ultra', 'constructor'].map((level) => wordFor(level, efforts))).toEqual([
    '낮음',
    'ultra',
    'constructor',
  ]);
});
