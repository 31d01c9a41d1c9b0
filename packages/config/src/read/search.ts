import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { type Env, openFiles, tryTo } from '@statusline-kit/core/internal';
import { CLAUDE_FOLDER } from '@statusline-kit/hosts';
import { cosmiconfigSync, type OptionsSync, type PublicExplorerSync } from 'cosmiconfig';
import { candidatesIn, EXTENSIONS, homePlaces, NAMES, placesFrom, placesOf } from './places';

export const MAX_CONFIG_BYTES = 1024 * 1024;

const SEARCH_PLACES = [...NAMES, ...NAMES.map((name) => join(CLAUDE_FOLDER, name))];

/**
 * An explorer that is safe in a repository that nobody has trusted. It is made in our own folder, since making one
 * runs `.config/config.js` from the working folder. Its loaders give the text, so nothing runs and no `$import` is followed.
 */
function explorerWith(options: Partial<OptionsSync>): PublicExplorerSync {
  const loaders = Object.fromEntries(
    [...EXTENSIONS, 'noExt'].map((key) => [key, (_: string, text: string) => text]),
  );
  const workingFolder = [parse(__dirname).root];
  tryTo(() => workingFolder.unshift(process.cwd()));
  process.chdir(__dirname);
  try {
    return cosmiconfigSync('statusline', {
      ...options,
      loaders,
      cache: false,
      ignoreEmptySearchPlaces: false,
    });
  } finally {
    workingFolder.some((folder) => tryTo(() => process.chdir(folder)));
  }
}

function isReadable(file: string): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  return Boolean(
    stats?.isFile() && stats.size <= MAX_CONFIG_BYTES && tryTo(() => accessSync(file, constants.R_OK)),
  );
}

function search([from = '', ...others]: string[], options: Partial<OptionsSync>): string | null {
  const [first] = candidatesIn([from, ...others], openFiles());
  // cosmiconfig would read a device for ever, and pass over an unreadable config that the user must hear of.
  if (first === undefined || !isReadable(first)) return first ?? null;
  return explorerWith(options).search(from)?.filepath ?? null;
}

/** The config directly in this folder, given as an absolute path. */
export function configIn(folder: string): string | null {
  return search([folder], { searchPlaces: NAMES });
}

/** The config of a project or the home folder: directly in it, else in its `.claude`. */
export function configOfFolder(folder: string): string | null {
  return search(placesOf(folder), { searchPlaces: SEARCH_PLACES });
}

/** The config of this folder or of the nearest one above it. */
export function nearestConfig(folder: string): string | null {
  return search(placesFrom(folder), { searchPlaces: SEARCH_PLACES, stopDir: parse(folder).root });
}

export function homeConfig(env: Env): string | null {
  return homePlaces(env).reduce<string | null>((found, place) => found ?? configIn(place), null);
}

/** The folder that a config is for: the one that holds it, or that holds its `.claude`. */
export function folderOf(file: string): string {
  const folder = dirname(file);
  return basename(folder) === CLAUDE_FOLDER ? dirname(folder) : folder;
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
  const found = candidatesIn(
    isHomeConfig(file, env) ? homePlaces(env) : placesOf(folderOf(file)),
    openFiles(),
  );
  // A link, or a file system that ignores case, can give one file two names.
  const real = found.map((path) => realpathSync.native(path));
  const distinct = found.filter((path, index) => real.indexOf(realpathSync.native(path)) === index);
  return distinct.includes(file) ? distinct.slice(distinct.indexOf(file) + 1) : [];
}
