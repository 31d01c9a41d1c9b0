import { join } from 'node:path';
import type { Context } from '@statusline-kit/core';
import type { Repository } from './repository';
import { openGit, type RunGit } from './run-git';

/** How soon a change to the user's own git config shows. */
const RECALL_MS = 60_000;

export interface Setting {
  /** `system`, `global`, `local` and so on. */
  scope: string;
  /** In lower case, but for a name in the middle, as in `remote.Origin.url`. */
  key: string;
  value: string;
}

const WANTED = String.raw`^(filter\.|lfs\.extension\.|diff\.ignoresubmodules$|status\.showuntrackedfiles$|submodule\..*\.(ignore|path)$|remote\..*\.url$|branch\..*\.remote$)`;

/** The settings that a status depends on, the strongest last. With `file`, those in that file alone. */
export async function readSettings(git: RunGit, file?: string): Promise<Setting[]> {
  const query = ['config', ...(file ? ['--file', file] : []), '-z', '--show-scope', '--get-regexp', WANTED];
  const { stdout, truncated } = await git(query, { alsoFine: 1 });
  if (truncated) throw new Error("the repository's config is too large to check");
  return [...stdout.matchAll(/([^\0]*)\0([^\0\n]*)\n?([^\0]*)\0/g)].map(
    ([, scope = '', key = '', value = '']) => ({
      scope,
      key,
      value,
    }),
  );
}

/**
 * A repository's settings, which spares a status half of its cost. They say which filters to turn off, so they are
 * reused only while its own config reads the same and includes no other file.
 */
export function recallSettings(repository: Repository, context: Context): Promise<Setting[]> {
  const { gitDir, commonDir } = repository;
  const { cache, exec, files, now } = context;
  const read = (): Promise<Setting[]> => readSettings(openGit(exec, repository));
  const [config, ofWorktree] = [
    files.read(join(commonDir, 'config')),
    files.read(join(gitDir, 'config.worktree')),
  ];
  const text = `${config}\0${ofWorktree}`;
  if (config === null || /include/i.test(text)) return read();
  return cache(`settings:${Math.floor(now / RECALL_MS)}:${text}`, { ttlMs: RECALL_MS, shared: true }, read);
}

export function settingOf(settings: readonly Setting[], key: string): string | undefined {
  return settings.findLast((setting) => setting.key === key)?.value;
}
