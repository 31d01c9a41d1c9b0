import type { Locale } from '@statusline-kit/core';
import { ja } from './ja';
import { ko } from './ko';
import type { Language } from './language';
import { zh } from './zh';

/** Each locale is a tag that `Intl` knows, which gives the names of the weekdays. English is beside each segment's code. */
export const languages: Record<Exclude<Locale, 'en'>, Language> = { ja, ko, zh };

export const locales: readonly string[] = ['en', ...Object.keys(languages)];
