import { parse } from 'node:path';
import type { Exec, ExecResult } from '@statusline-kit/core';
import type { Setting } from './settings';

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

const SETTINGS = ['core.fsmonitor=', 'core.hooksPath=/dev/null'];

/** Git for commands that do not read the working tree's files. For those that do, see `withoutFilters`. */
export function openGit(exec: Exec, root: string): RunGit {
  return async (args, { stdin = '', alsoFine = 0 } = {}) => {
    const result = await exec('git', ['-C', root, ...asFlags(SETTINGS), ...args], {
      // Started inside the repository, Windows or a relative entry of PATH would find a `git` that it holds.
      cwd: parse(root).root,
      env: ENVIRONMENT,
      stdin,
    });
    if (result.code === 0 || result.code === alsoFine || result.truncated) return result;
    throw new Error(result.stderr.trim().split('\n')[0] || 'git stopped without saying why');
  };
}

function asFlags(settings: string[]): string[] {
  return settings.flatMap((setting) => ['-c', setting]);
}

/** The filters that the repository has a say in. The user's own, such as Git LFS, are needed to tell what changed. */
function repositoryFilters(settings: readonly Setting[]): string[] {
  const names = new Set<string>();
  for (const { scope, key } of settings) {
    if (scope === 'global' || scope === 'system') continue;
    if (key.startsWith('lfs.')) names.add('lfs');
    if (key.startsWith('filter.')) names.add(key.slice('filter.'.length, key.lastIndexOf('.')));
  }
  // `-c` cannot spell a name that holds `=`, or bytes that are not UTF-8.
  if ([...names].some((name) => /[=\uFFFD]/.test(name))) {
    throw new Error("the repository's config has a filter that cannot be turned off");
  }
  return [...names];
}

/** Git passes a touched file through its clean filter, a command that the repository's config can name. */
export function withoutFilters(git: RunGit, settings: readonly Setting[]): RunGit {
  const overrides = repositoryFilters(settings).flatMap((name) =>
    ['clean=', 'process=', 'required=false'].map((setting) => `filter.${name}.${setting}`),
  );
  return (args, options) => git([...asFlags(overrides), ...args], options);
}
