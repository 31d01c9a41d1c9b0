/** The link that puts the installed copy on `PATH` as `statusline`. */
import { accessSync, constants, existsSync, mkdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { savedInvocation } from '@statusline-kit/config/manage';
import { type Env, homeDir, openFiles, removePath, tryTo } from '@statusline-kit/core/internal';
import { stateDir } from '@statusline-kit/hosts';
import { entriesOf } from './entries';
import { findOnPath, pathFolders } from './path';

const NAME = 'statusline';

/** Whether a file is a link to this profile's entry. */
export function isOurLink(file: string, env: Env): boolean {
  try {
    return readlinkSync(file) === entriesOf(stateDir(env)).script;
  } catch {
    return false;
  }
}

/** Where the link could go, or why it cannot. Only the user's own folders count: others could not follow it. */
export function placeForLink(env: Env): { file: string } | { obstacle: string } {
  if (process.platform === 'win32') return { obstacle: 'Windows cannot run a link to a script' };
  const taken = findOnPath(NAME, env);
  if (taken !== null) return { obstacle: `${taken} has that name already` };
  const home = homeDir(env);
  const folders = pathFolders(env).filter((folder) => folder.startsWith(join(home, sep)));
  // Shell profiles often list these two before anything has made them.
  const usual = [join(home, '.local', 'bin'), join(home, 'bin')].filter((each) => folders.includes(each));
  const folder = [...usual, ...folders].find((each) =>
    existsSync(each) ? tryTo(() => accessSync(each, constants.W_OK)) : usual.includes(each),
  );
  return folder ? { file: join(folder, NAME) } : { obstacle: 'no folder of yours is on PATH' };
}

export function makeLink(file: string, env: Env): void {
  mkdirSync(dirname(file), { recursive: true });
  symlinkSync(entriesOf(stateDir(env)).script, file);
}

/** Gives the links that it removed. `PATH` may have changed since `install`, so the saved place counts too. */
export function removeLinks(env: Env): string[] {
  const saved = savedInvocation(stateDir(env), openFiles())?.onPath;
  const places = new Set([...(saved ? [saved] : []), ...pathFolders(env).map((each) => join(each, NAME))]);
  return [...places].filter((file) => isOurLink(file, env) && tryTo(() => removePath(file)));
}
