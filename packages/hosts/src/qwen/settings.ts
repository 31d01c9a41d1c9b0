import type { Fields, Files } from '@statusline-kit/core';
import { type Env, mergeFields } from '@statusline-kit/core/internal';
import { fieldsOf } from '../records/values';
import { settingsFiles } from './places';

const STRING_OR_COMMENT = /("(?:\\.|[^"\\])*")|\/\/.*|\/\*[\s\S]*?\*\//g;

/** Qwen Code allows comments, but no trailing comma. It throws when the text is not JSON without them. */
export function valueIn(text: string): unknown {
  return JSON.parse(text.replace(STRING_OR_COMMENT, '$1').trim() || '{}');
}

export function settingsIn(file: string, files: Files): Fields {
  try {
    return fieldsOf(valueIn(files.read(file) ?? ''));
  } catch {
    return {};
  }
}

export function mergedSettings(env: Env, projectDir: string | null, files: Files): Fields {
  return settingsFiles(env, projectDir)
    .map((file) => settingsIn(file, files))
    .reduce(mergeFields, {});
}
