import { basename } from 'node:path';
import { type Context, defineSegment } from '@statusline-kit/core';
import { readBookmark } from './bookmark';
import { FIELDS } from './fields';
import { readHead } from './head';
import { linkTo } from './link';
import { type Operation, type OperationKind, readOperation } from './operation';
import { recallStatus } from './recall-status';
import { render } from './render';
import { findRepository } from './repository';
import { type Status, UNKNOWN_STATUS } from './status';
import { WORDS } from './words';

export type GitOptions = {
  status: boolean;
  files: boolean;
  lines: boolean;
  stash: boolean;
  worktree: boolean;
};

/** The data of `git`. */
export interface GitData extends Status {
  /** During a rebase, the branch being rebased; under jj, the nearest bookmark. `null` when detached. */
  branch: string | null;
  /** Set when detached. */
  commit: string | null;
  operation: OperationKind | null;
  progress: NonNullable<Operation['progress']> | null;
  /** The name of the working tree's top folder. */
  folder: string;
  /** The name of a linked worktree; `null` in the main one. */
  worktree: string | null;
  link: string | null;
}

const defaults: GitOptions = { status: true, files: false, lines: false, stash: true, worktree: true };

async function load(context: Context<GitOptions>): Promise<GitData | null> {
  const { cwd, env, files, input, options } = context;
  const repository = (input.workspace.current_dir ?? input.cwd) && findRepository(cwd, files, env);
  const head = repository && (await readHead(repository, context));
  if (!repository || !head) return null;

  const operation = readOperation(repository, head, files);
  const branch =
    operation?.branch ??
    head.branch ??
    (head.commit && (await readBookmark(repository, head.commit, context)));
  const position = { branch, commit: branch ? null : head.commit };
  const status = options.status ? await recallStatus(repository, head, context) : null;
  if (status === 'refused') return null;
  const place = {
    branch,
    commit: position.commit,
    operation: operation?.kind ?? null,
    progress: operation?.progress ?? null,
    folder: basename(repository.root),
    worktree: repository.worktree,
    link: await linkTo(position, repository, context),
  };
  // A spread of this many keys takes longer than reading the repository's files.
  return Object.assign(place, status ?? UNKNOWN_STATUS);
}

/** The branch, at once, and the state of the working tree, from a status that is taken in the background. */
export const git = defineSegment({
  name: 'git',
  description: 'Git branch, changes, worktree and remote',
  keywords: ['branch', 'repo', 'dirty', 'diff', 'commit', 'jj', 'vcs'],
  defaults,
  schema: {
    status: { description: 'Runs git for the dirty mark and the counts.' },
    files: { description: 'Shows how many files are staged, modified and untracked.' },
    lines: { description: 'Shows the lines added and removed since the last commit.' },
    stash: { description: 'Shows the number of stashes.' },
    worktree: { description: 'Shows the name of a linked worktree.' },
  },
  fields: FIELDS,
  priority: 70,
  words: WORDS,
  pure: true,
  load,
  value: ({ data }): string | null => data.branch,
  render,
});
