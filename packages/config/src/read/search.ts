import { existsSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import type { Files } from '@statusline-kit/core';

/** Where a folder holds several configs, the first of these wins. */
const EXTENSIONS = ['ts', 'mts', 'js', 'mjs', 'cjs', 'json', 'yaml', 'yml'];

/** The config in this very folder, given as an absolute path. */
export function configIn(folder: string, files: Files): string | null {
  const stem = `${folder.endsWith(sep) ? folder : folder + sep}statusline.config.`;
  const rank = EXTENSIONS.findIndex((extension) => existsSync(stem + extension));
  // A folder's time changes when any name comes or goes. It stands for all eight names only where none is
  // there, since the folder that does hold a config is mostly home, which never rests.
  if (rank === -1) files.stat(folder);
  for (const extension of EXTENSIONS.slice(0, rank + 1)) files.stat(stem + extension);
  return rank === -1 ? null : stem + EXTENSIONS[rank];
}

/** The config in this folder or the nearest one above it. */
export function nearestConfig(folder: string, files: Files): string | null {
  const parent = dirname(folder);
  return configIn(folder, files) ?? (parent === folder ? null : nearestConfig(parent, files));
}
