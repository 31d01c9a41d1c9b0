import { basename } from 'node:path';
import { type Env, findIn, searchFolders } from '@statusline-kit/core/internal';

/** `PATH` as the user's own shell has it: without the folders that npx and npm scripts add for one run. */
export function pathFolders(env: Env): string[] {
  return searchFolders(env).filter((folder) => !['.bin', 'node-gyp-bin'].includes(basename(folder)));
}

export function findOnPath(name: string, env: Env): string | null {
  return findIn(pathFolders(env), process.platform === 'win32' ? [`${name}.exe`, `${name}.cmd`] : [name]);
}
