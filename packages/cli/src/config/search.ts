import { existsSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import type { Files } from '@statusline-kit/core';

/** Where a folder holds several configs, the first of these wins. */
const EXTENSIONS = ['ts', 'mts', 'js', 'mjs', 'cjs', 'json', 'yaml', 'yml'];

/** The config in this very folder, given as an absolute path. */
export function configIn(folder: string, files: Files): string | null {
  // A folder's time changes when a name comes or goes, so the launcher watches one path here and not eight.
  if (!files.stat(folder)) return null;
  const stem = `${folder.endsWith(sep) ? folder : folder + sep}statusline.config.`;
  for (const extension of EXTENSIONS) if (existsSync(stem + extension)) return stem + extension;
  return null;
}

/** The config in this folder or the nearest one above it. */
export function nearestConfig(folder: string, files: Files): string | null {
  const parent = dirname(folder);
  return configIn(folder, files) ?? (parent === folder ? null : nearestConfig(parent, files));
}
