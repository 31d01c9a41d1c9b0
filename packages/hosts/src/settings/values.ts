import type { Fields, Files } from '@statusline-kit/core';
import stripJsonComments from 'strip-json-comments';
import { fieldsOf } from '../records/values';

/** The value of JSON that may have comments. It throws when the text is anything else. */
export function parseCommented(text: string, { trailingCommas }: { trailingCommas: boolean }): unknown {
  return JSON.parse(stripJsonComments(text, { trailingCommas }).trim() || '{}');
}

/** The value of some JSON settings, in any host's dialect. It is `undefined` when there is none. */
export function parseSettings(text: string | null): unknown {
  try {
    return text === null ? undefined : parseCommented(text, { trailingCommas: true });
  } catch {
    return undefined;
  }
}

/** Nothing for a file that is missing or damaged. */
export function settingsIn(file: string, files: Files): Fields {
  return fieldsOf(parseSettings(files.read(file)));
}
