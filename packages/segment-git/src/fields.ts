import type { SegmentDefinition } from '@statusline-kit/core';
import type { GitData, GitOptions } from './git';

const needs = { lines: true };

/** What a `display.format` may name. */
export const FIELDS: SegmentDefinition<GitData, GitOptions>['fields'] = {
  branch: 'The branch',
  commit: 'The full id of a detached head',
  sha: 'The short id of the last commit',
  folder: "The name of the working tree's top folder",
  worktree: 'The name of a linked worktree',
  link: "The branch's web page",
  operation: 'The operation in progress, such as rebase',
  'progress.step': "The operation's step",
  'progress.total': "The number of the operation's steps",
  dirty: 'Whether anything is uncommitted',
  marks: 'A mark for each kind of change: !+*?',
  ahead: 'Commits to push',
  behind: 'Commits to pull',
  isSynced: 'Whether there is nothing to push or pull',
  stashes: 'The number of stashes',
  'files.staged': 'Staged files',
  'files.modified': 'Modified files',
  'files.untracked': 'Untracked files',
  'files.conflicted': 'Files in conflict',
  added: { description: 'Lines added since the last commit', needs },
  removed: { description: 'Lines removed since the last commit', needs },
  'lines.added': { description: 'The same as added', needs },
  'lines.removed': { description: 'The same as removed', needs },
  'origin.owner': 'The owner of the origin remote',
  'origin.name': 'The name of its repository',
  'upstream.owner': 'The owner of the upstream remote',
  'upstream.name': 'The name of its repository',
  isFork: 'Whether origin and upstream differ',
  isBare: 'Whether there is no working tree here',
  problem: 'Why git gave no status',
};
