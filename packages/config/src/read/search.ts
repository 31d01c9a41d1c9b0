import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Files } from '@statusline-kit/core';
import { claudeDir, type Env, homeDir } from '@statusline-kit/core/state';

const EXTENSIONS = ['ts', 'mts', 'js', 'mjs', 'cjs', 'json', 'yaml', 'yml'];

/** Where a folder holds several configs, the first of these wins. A name from Windows may end in capitals. */
const NAMES = [...EXTENSIONS, ...EXTENSIONS.map((each) => each.toUpperCase())].map(
  (extension) => `statusline.config.${extension}`,
);

const CLAUDE_FOLDER = '.claude';

/** The config directly in this folder, given as an absolute path. */
export function configIn(folder: string, files: Files): string | null {
  const paths = NAMES.map((name) => join(folder, name));
  const rank = paths.findIndex((path) => existsSync(path));
  // A folder's time changes when any name comes or goes. It stands for all the names only where none is
  // there, since the folder that does hold a config is mostly home, which never rests.
  if (rank === -1) files.stat(folder);
  for (const path of paths.slice(0, rank + 1)) files.stat(path);
  return paths[rank] ?? null;
}

/** The config of a project or the home folder: directly in it, else in its `.claude`. */
export function configOfFolder(folder: string, files: Files): string | null {
  const inner = join(folder, CLAUDE_FOLDER);
  // The folder's own time stands for a missing `.claude` too.
  return configIn(folder, files) ?? (existsSync(inner) ? configIn(inner, files) : null);
}

/** The folder that a config is for: the one that holds it, or that holds its `.claude`. */
export function folderOf(file: string): string {
  const folder = dirname(file);
  return basename(folder) === CLAUDE_FOLDER ? dirname(folder) : folder;
}

/** The config of this folder or of the nearest one above it. */
export function nearestConfig(folder: string, files: Files): string | null {
  const parent = dirname(folder);
  return configOfFolder(folder, files) ?? (parent === folder ? null : nearestConfig(parent, files));
}

/** Where the home config may be, the winner first. A second profile leads, so that it can have its own line. */
function homePlaces(env: Env): string[] {
  const home = resolve(homeDir(env));
  const shared = [home, join(home, CLAUDE_FOLDER)];
  return shared.includes(claudeDir(env)) ? shared : [claudeDir(env), ...shared];
}

export function homeConfig(env: Env, files: Files): string | null {
  for (const place of homePlaces(env)) {
    const file = configIn(place, files);
    if (file !== null) return file;
  }
  return null;
}

/** Claude Code reports real paths, while `HOME` may lead through a link. */
export function isHomeConfig(file: string, env: Env): boolean {
  const real = (folder: string): string => (existsSync(folder) ? realpathSync.native(folder) : folder);
  return homePlaces(env)
    .map(real)
    .includes(real(dirname(file)));
}

/** The other configs of the same project, or of the home folder, which this one wins over. */
export function configsHiddenBy(file: string, env: Env): string[] {
  const folder = folderOf(file);
  const places = isHomeConfig(file, env) ? homePlaces(env) : [folder, join(folder, CLAUDE_FOLDER)];
  const found = places.flatMap((place) => NAMES.map((name) => join(place, name))).filter(existsSync);
  // A link, or a file system that ignores case, can give one file two names.
  const real = found.map((path) => realpathSync.native(path));
  const distinct = found.filter((path, index) => real.indexOf(realpathSync.native(path)) === index);
  return distinct.includes(file) ? distinct.slice(distinct.indexOf(file) + 1) : [];
}
