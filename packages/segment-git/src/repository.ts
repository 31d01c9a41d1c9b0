import { basename, dirname, join, resolve } from 'node:path';
import type { Files } from '@statusline-kit/core';

export interface Repository {
  /** The top of the working tree. */
  root: string;
  /** Holds this working tree's `HEAD`, index and operation in progress. */
  gitDir: string;
  /** Holds what all working trees share: branches and config. */
  commonDir: string;
  /** The names in `gitDir`. One listing is cheaper than asking after each file that may be there. */
  entries: string[];
  /** The name of a linked worktree; `null` in the main one. */
  worktree: string | null;
}

function gitDirOf(root: string, files: Files): string | null {
  const dotGit = join(root, '.git');
  const info = files.stat(dotGit);
  if (!info) return null;
  if (info.isDirectory) return dotGit;
  // Linked worktrees and submodules have a file that points to their folder.
  const target = /^gitdir: (.+)/.exec(files.read(dotGit) ?? '')?.[1];
  return target ? resolve(root, target) : null;
}

/** The nearest repository at or above `folder`, found without running git. */
export function findRepository(folder: string, files: Files): Repository | null {
  for (let root = resolve(folder); ; root = dirname(root)) {
    const gitDir = gitDirOf(root, files);
    const entries = gitDir ? files.list(gitDir) : [];
    if (gitDir && entries.includes('HEAD')) {
      const common = entries.includes('commondir') ? files.read(join(gitDir, 'commondir'))?.trim() : null;
      return common
        ? { root, gitDir, entries, commonDir: resolve(gitDir, common), worktree: basename(root) }
        : { root, gitDir, entries, commonDir: gitDir, worktree: null };
    }
    if (root === dirname(root)) return null;
  }
}
