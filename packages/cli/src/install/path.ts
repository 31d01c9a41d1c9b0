import { existsSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join, resolve } from 'node:path';
import type { Env } from '@statusline-kit/core/state';

/** `PATH` as the user's own shell has it: without the folders that npx and npm scripts add for one run. */
export function pathFolders(env: Env): string[] {
  return (env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !['.bin', 'node-gyp-bin'].includes(basename(folder)))
    .map((folder) => resolve(folder));
}

export function findOnPath(name: string, env: Env): string | null {
  const names = process.platform === 'win32' ? [`${name}.exe`, `${name}.cmd`] : [name];
  return (
    pathFolders(env)
      .flatMap((folder) => names.map((file) => join(folder, file)))
      .find((file) => existsSync(file)) ?? null
  );
}
