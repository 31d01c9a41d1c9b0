import { parse } from 'node:path';
import type { Exec, ExecResult } from '@statusline-kit/core';
import type { Repository } from './repository';

/** Runs git, and rejects with git's own words unless it exits with 0 or `alsoFine`. */
export type RunGit = (args: string[], options?: { stdin?: string; alsoFine?: number }) => Promise<ExecResult>;

const ENVIRONMENT = {
  // Refreshing the index would take `index.lock`, and make a commit at that moment fail.
  GIT_OPTIONAL_LOCKS: '0',
  // A partial clone fetches missing objects, with whatever transport command its config names.
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  LC_ALL: 'C',
  // These would point git away from the repository whose branch is shown.
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_CONFIG: undefined,
};

/** Nothing can lie under a file. `/dev/null` is a relative path on Windows, and Git LFS would make it and fill it. */
const SETTINGS = ['core.fsmonitor=', `core.hooksPath=${process.execPath}`];

/** Git for commands that do not read the working tree's files. For those that do, see `withoutFilters`. */
export function openGit(exec: Exec, { root, env }: Pick<Repository, 'root' | 'env'>): RunGit {
  return async (args, { stdin = '', alsoFine = 0 } = {}) => {
    const result = await exec('git', ['-C', root, ...asFlags(SETTINGS), ...args], {
      // Started inside the repository, Windows or a relative entry of PATH would find a `git` that it holds.
      cwd: parse(root).root,
      env: { ...ENVIRONMENT, ...env },
      stdin,
    });
    if (result.code === 0 || result.code === alsoFine || result.truncated) return result;
    throw new Error(result.stderr.trim().split('\n')[0] || 'git stopped without saying why');
  };
}

function asFlags(settings: string[]): string[] {
  return settings.flatMap((setting) => ['-c', setting]);
}

/** Git passes a touched file through its clean filter, which is a command. These are not run. */
export function withoutFilters(git: RunGit, names: readonly string[]): RunGit {
  const overrides = names.flatMap((name) =>
    ['clean=', 'process=', 'required=false'].map((setting) => `filter.${name}.${setting}`),
  );
  return (args, options) => git([...asFlags(overrides), ...args], options);
}
