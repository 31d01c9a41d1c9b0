import { join } from 'node:path';
import type { Context, Files } from '@statusline-kit/core';
import type { Repository } from './repository';
import { openGit, type RunGit } from './run-git';

export interface Head {
  /** `null` when detached. */
  branch: string | null;
  /** The commit of a detached head. */
  commit: string | null;
  /** Changes whenever the head moves, by a switch or a commit. */
  stamp: string;
  /** Refs that mark an operation, where they are not files. */
  markers: string[];
}

/** What `HEAD` holds for good when the refs are in a reftable. */
const REFTABLE_STUB = 'refs/heads/.invalid';
const MARKERS = ['CHERRY_PICK_HEAD', 'REVERT_HEAD'];
const COMMIT_ID = /^[0-9a-f]{40,64}$/;
/** For a cached answer whose key names all that it depends on. */
export const FOREVER_MS = 365 * 86_400_000;

export function branchName(ref: string): string {
  return ref.replace(/^refs\/heads\//, '');
}

export function fileStamp(path: string, files: Files): string {
  const info = files.stat(path);
  return info ? `${info.modifiedAt}:${info.size}` : '';
}

async function askGit(git: RunGit, stamp: string): Promise<Head> {
  const [symbolic, objects] = await Promise.all([
    git(['symbolic-ref', '--quiet', 'HEAD'], { alsoFine: 1 }),
    git(['cat-file', '--batch-check=%(objectname)'], { stdin: `${['HEAD', ...MARKERS].join('\n')}\n` }),
  ]);
  const [commit = null, ...marked] = objects.stdout.split('\n').map((id) => (COMMIT_ID.test(id) ? id : null));
  const branch = branchName(symbolic.stdout.trim()) || null;
  return { branch, commit: branch ? null : commit, stamp, markers: MARKERS.filter((_, at) => marked[at]) };
}

/** A reftable is binary, so git reads it: once for each change to its list of tables. */
function readReftableHead(repository: Repository, context: Context): Promise<Head> {
  const { gitDir, commonDir } = repository;
  const { cache, exec, files } = context;
  const stamp = [...new Set([gitDir, commonDir])]
    .map((folder) => files.read(join(folder, 'reftable', 'tables.list')))
    .join();
  return cache(`head:${stamp}`, { ttlMs: FOREVER_MS }, () => askGit(openGit(exec, repository), stamp));
}

/** Where the repository stands. `null` when `HEAD` is damaged. */
export async function readHead(repository: Repository, context: Context): Promise<Head | null> {
  const { files } = context;
  const content = files.read(join(repository.gitDir, 'HEAD'))?.trim() ?? '';
  if (COMMIT_ID.test(content)) return { branch: null, commit: content, stamp: content, markers: [] };
  const ref = /^ref:\s*(refs\/.+)$/.exec(content)?.[1];
  if (!ref) return null;
  if (ref === REFTABLE_STUB) return readReftableHead(repository, context);
  // A packed or unborn branch has no file, and gets one when it next moves.
  const tip = fileStamp(join(repository.commonDir, ref), files);
  return { branch: branchName(ref), commit: null, stamp: `${ref}:${tip}`, markers: [] };
}
