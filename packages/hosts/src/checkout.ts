import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { openFiles } from '@statusline-kit/core/internal';

/** Where a folder lies in a git repository. */
export interface Checkout {
  /** The top of the main checkout or of a worktree. */
  root: string;
  /** The git folder that all of the repository's checkouts share. */
  repository: string;
  /** The folder, from `root`. */
  subfolder: string;
}

/** The real path that one of git's link files names, from the folder that holds the file. */
function followLink(file: string): string | null {
  const target = openFiles()
    .read(file)
    ?.replace(/^gitdir: /, '');
  try {
    return target ? realpathSync.native(resolve(dirname(file), target.trimEnd())) : null;
  } catch {
    return null;
  }
}

/** Any download can hold a `.git` file that names a repository. It counts only if the repository names it back. */
function repositoryOfWorktree(dotGit: string): string | null {
  const entry = followLink(dotGit);
  if (entry === null || basename(dirname(entry)) !== 'worktrees') return null;
  return followLink(join(entry, 'gitdir')) === dotGit ? dirname(dirname(entry)) : null;
}

/** Takes a real path. git itself is not asked, since it would obey the config of a repository that nobody trusts. */
export function checkoutOf(folder: string, root = folder): Checkout | null {
  const dotGit = join(root, '.git');
  if (!openFiles().stat(dotGit)) return dirname(root) === root ? null : checkoutOf(folder, dirname(root));
  const repository = lstatSync(dotGit).isDirectory() ? dotGit : repositoryOfWorktree(dotGit);
  return repository === null ? null : { root, repository, subfolder: relative(root, folder) };
}
