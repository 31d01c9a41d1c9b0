import { join } from 'node:path';
import type { Context } from '@statusline-kit/core';
import type { Repository } from './repository';
import { openGit } from './run-git';

/** Of the commits that have a branch, the nearest. A repository's config could have `log` run a program to verify it. */
const NEAREST = [
  'log',
  '-1',
  '--no-show-signature',
  '--simplify-by-decoration',
  '--decorate=short',
  '--decorate-refs=refs/heads/',
  '--format=%D',
];

/**
 * Where jj shares its folder with git, it leaves git's head detached, and keeps each bookmark as a branch. So git can
 * name the one that the work is on top of. jj is never run, since that would take a snapshot.
 */
export async function readBookmark(
  repository: Repository,
  commit: string,
  context: Context,
): Promise<string | null> {
  const { cache, exec, files, ttlMs } = context;
  if (!files.stat(join(repository.root, '.jj'))?.isDirectory) return null;
  async function ask(): Promise<string | null> {
    const { stdout } = await openGit(exec, repository)([...NEAREST, commit, '--']);
    return stdout.trim().split(', ')[0] || null;
  }
  return cache(`bookmark:${commit}`, { ttlMs, shared: true }, () => ask().catch(() => null));
}
