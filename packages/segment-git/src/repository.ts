/** Finds a repository by git's own rules, from its files: no frame is to wait for a program. */
import { realpathSync, statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import type { Context, Files } from '@statusline-kit/core';

type Env = Context['env'];

export interface Repository {
  /** The top of the working tree, or the git folder itself when the search began inside that. */
  root: string;
  /** Holds this working tree's `HEAD`, index and operation in progress. */
  gitDir: string;
  /** Holds what all working trees share: branches and config. */
  commonDir: string;
  /** The names in `gitDir`. One listing is cheaper than asking after each file that may be there. */
  entries: string[];
  /** The name of a linked worktree; `null` in the main one. */
  worktree: string | null;
  /** The variables by which the user has named it, which git needs too. */
  env: Env;
}

const HEAD = /^(?:ref:\s*refs\/|[0-9a-f]{40})/i;

/** Git takes a folder for a repository if it has a sound `HEAD`, objects and refs. */
function repositoryIn(gitDir: string, root: string, files: Files): Repository | null {
  if (!HEAD.test(files.read(join(gitDir, 'HEAD')) ?? '')) return null;
  const entries = files.list(gitDir);
  const common = entries.includes('commondir') ? files.read(join(gitDir, 'commondir'))?.trim() : null;
  const commonDir = common ? resolve(gitDir, common) : gitDir;
  const shared = common ? files.list(commonDir) : entries;
  if (!shared.includes('objects') || !shared.includes('refs')) return null;
  return { root, gitDir, entries, commonDir, worktree: common ? basename(root) : null, env: {} };
}

/** Linked worktrees and submodules have a file that points to their folder. */
function repositoryNamedBy(file: string, root: string, files: Files): Repository | null {
  const target = /^gitdir: (.+)/.exec(files.read(file) ?? '')?.[1];
  return target ? repositoryIn(resolve(dirname(file), target), root, files) : null;
}

function realPath(path: string): string | null {
  try {
    return realpathSync.native(path);
  } catch {
    return null;
  }
}

function isAcrossMounts(folder: string, root: string, env: Env): boolean {
  if (root === folder || /^(1|true|yes|on)$/i.test(env.GIT_DISCOVERY_ACROSS_FILESYSTEM ?? '')) return false;
  const [first, second] = [folder, root].map((path) => statSync(path, { throwIfNoEntry: false })?.dev);
  return first !== second;
}

function searchFrom(folder: string, files: Files, env: Env): Repository | null {
  const ceilings = (env.GIT_CEILING_DIRECTORIES?.split(delimiter) ?? []).filter(isAbsolute).map(realPath);
  for (let root = folder; ; root = dirname(root)) {
    const dotGit = join(root, '.git');
    const info = files.stat(dotGit);
    // A file that points nowhere ends the search, where a folder that is no repository does not.
    if (info?.isDirectory === false) return repositoryNamedBy(dotGit, root, files);
    const found = (info && repositoryIn(dotGit, root, files)) ?? repositoryIn(root, root, files);
    if (found) return found;
    if (root === dirname(root) || ceilings.includes(dirname(root))) return null;
  }
}

/** The repository that git would use in `cwd`. */
export function findRepository(cwd: string, files: Files, env: Env = {}): Repository | null {
  const folder = realPath(cwd);
  if (folder === null) {
    // So that the answer is known to rest on the folder's absence.
    files.stat(cwd);
    return null;
  }
  const [named, tree] = [env.GIT_DIR, env.GIT_WORK_TREE].map((path) => (path ? resolve(folder, path) : null));
  const found = named
    ? (repositoryIn(named, folder, files) ?? repositoryNamedBy(named, folder, files))
    : searchFrom(folder, files, env);
  if (!found || isAcrossMounts(folder, found.root, env)) return null;
  if (!named && !tree) return found;
  return {
    ...found,
    root: tree ?? found.root,
    env: { GIT_DIR: found.gitDir, GIT_WORK_TREE: tree ?? undefined },
  };
}
