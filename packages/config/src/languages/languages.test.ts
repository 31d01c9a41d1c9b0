import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { builtIns } from '../built-ins';
import { languages, locales } from './index';

test('every language file is listed, under a locale that has names for the weekdays', () => {
  const files = readdirSync(new URL('.', import.meta.url)).filter((file) => /^(?!index|language)/.test(file));
  expect(Object.keys(languages).map((locale) => `${locale}.ts`)).toEqual(files);
  expect(Intl.DateTimeFormat.supportedLocalesOf(locales)).toEqual(locales);
});

test.each(Object.entries(languages))('%s has the phrases of every built-in', (_, language) => {
  for (const [name, { definition }] of builtIns)
    expect([name, Object.keys(language[name] ?? {}).sort()]).toEqual([
      name,
      Object.keys(definition.words ?? {}).sort(),
    ]);
});
