/** Where a config may be. The engine searches nothing: it notices from these that a config has come or gone. */
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Files } from '@statusline-kit/core';
import { type Env, homeDir, under } from '@statusline-kit/core/internal';
import { CLAUDE_FOLDER, claudeDir } from '@statusline-kit/hosts';

const PLAIN_EXTENSIONS = ['.ts', '.mts', '.js', '.mjs', '.cjs', '.json', '.yaml', '.yml'];
/** A name from Windows may end in capitals. */
export const EXTENSIONS = [...PLAIN_EXTENSIONS, ...PLAIN_EXTENSIONS.map((each) => each.toUpperCase())];

/** Where a folder holds several configs, the first of these wins. */
export const NAMES = EXTENSIONS.map((extension) => `statusline.config${extension}`);

/** A folder and its `.claude`. */
export function placesOf(folder: string): string[] {
  return [folder, join(folder, CLAUDE_FOLDER)];
}

/** The places of a folder and of each one above it. */
export function placesFrom(folder: string): string[] {
  const parent = dirname(folder);
  return [...placesOf(folder), ...(parent === folder ? [] : placesFrom(parent))];
}

/** Where the home config may be, the winner first. A second profile leads, so that it can have its own line. */
export function homePlaces(env: Env): string[] {
  const shared = placesOf(resolve(homeDir(env)));
  return shared.includes(claudeDir(env)) ? shared : [claudeDir(env), ...shared];
}

/** The files in these folders that have a config's name. Only the folders go through `files`. */
export function candidatesIn(places: readonly string[], files: Files): string[] {
  // A folder's time changes when any name in it comes or goes, so it stands for a missing `.claude` too.
  const folders = places.filter((place) => existsSync(place) || !places.includes(dirname(place)));
  return folders
    .filter((folder) => files.stat(folder)?.isDirectory)
    .flatMap((folder) => NAMES.map((name) => under(folder, name)).filter((path) => existsSync(path)))
    .map((path) => resolve(path));
}
