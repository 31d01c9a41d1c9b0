import type { Locale } from '../api/view';
import * as languages from '../languages';
import type { Words } from '../languages/en';

const WORDS = new Map<string, Words>(Object.entries(languages));

export const locales: readonly string[] = [...WORDS.keys()];

/** A config with a mistake is still used, so a locale that there is no language for gets English. */
export function wordsIn(locale: Locale = 'en'): Words {
  return WORDS.get(locale) ?? languages.en;
}

/** The word for one of the host's values. A value that is new to us is shown as it is. */
export function wordFor(value: string, words: Readonly<Record<string, string>>): string {
  return (Object.hasOwn(words, value) && words[value]) || value;
}
