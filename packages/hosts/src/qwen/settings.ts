import type { Fields, Files } from '@statusline-kit/core';
import { type Env, mergeFields } from '@statusline-kit/core/internal';
import { settingsIn } from '../settings/values';
import { settingsFiles } from './places';

export function mergedSettings(env: Env, projectDir: string | null, files: Files): Fields {
  return settingsFiles(env, projectDir)
    .map((file) => settingsIn(file, files))
    .reduce(mergeFields, {});
}
