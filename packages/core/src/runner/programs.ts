/**
 * Which program a name starts. Windows looks in the working folder before `PATH`, as Node and the
 * `which` package do there, so a repository could supply its own `git.exe`. These look only on `PATH`.
 */
import { accessSync } from 'node:fs';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import type { Env } from '../api/context';
import { tryTo } from '../state/attempt';
import { withSystemCase } from './environment';

/** What to give `spawn`. */
export interface Launch {
  file: string;
  args: readonly string[];
  shell: boolean;
}

/** The absolute folders of `PATH`. */
export function searchFolders(env: Env): string[] {
  return (withSystemCase(env).PATH ?? '')
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => isAbsolute(folder))
    .map((folder) => resolve(folder));
}

/** `existsSync` would miss the aliases through which Windows starts programs from its store. */
export function isThere(file: string): boolean {
  return tryTo(() => accessSync(file));
}

export function findIn(folders: readonly string[], names: readonly string[]): string | null {
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(isThere) ?? null;
}

/** Runs a program by its path or its name. Throws as `spawn` fails when Windows has none of that name. */
export function directly(program: string, args: readonly string[], env: Env): Launch {
  if (process.platform !== 'win32' || /[\\/]/.test(program)) return { file: program, args, shell: false };
  const names = /\.(exe|com)$/i.test(program) ? [program] : [`${program}.com`, `${program}.exe`];
  const file = findIn(searchFolders(env), names);
  if (file === null) throw Object.assign(new Error(`spawn ${program} ENOENT`), { code: 'ENOENT' });
  return { file, args, shell: false };
}
