import { join } from 'node:path';
import type { Context, Files } from '@statusline-kit/core';
import { type Remotes, remotesOf } from './remotes';
import type { Repository } from './repository';
import { recallSettings } from './settings';
import { type Change, isChanged, readTree, type Tree } from './tree';

export interface FileCounts {
  staged: number;
  /** `null` when a touched file has a filter from the repository's own config, which is never run. */
  modified: number | null;
  untracked: number;
  conflicted: number;
}

export interface LineCounts {
  added: number;
  removed: number;
}

/** What only git can tell. `null` is unknown. */
export interface Status extends Remotes {
  dirty: boolean | null;
  /** A mark for each kind of change: `!` conflicted, `+` staged, `*` modified, `?` untracked. */
  marks: string | null;
  /** The short id of the last commit. */
  sha: string | null;
  /** Also `null` for a branch with no upstream. */
  ahead: number | null;
  behind: number | null;
  /** The branch is neither ahead nor behind. */
  isSynced: boolean | null;
  stashes: number | null;
  files: FileCounts | null;
  lines: LineCounts | null;
  /** Those of `lines`. */
  added: number | null;
  removed: number | null;
  /** There is no working tree here: the repository is bare, or this is its git folder. */
  isBare: boolean;
  /** Why git gave no status. */
  problem: string | null;
}

export const UNKNOWN_STATUS: Status = {
  dirty: null,
  marks: null,
  sha: null,
  ahead: null,
  behind: null,
  isSynced: null,
  stashes: null,
  files: null,
  lines: null,
  added: null,
  removed: null,
  origin: null,
  upstream: null,
  isFork: null,
  isBare: false,
  problem: null,
};

export const SHORT_ID_LENGTH = 7;

/** Not `git diff`, which takes `index.lock` even when told to take no locks. */
const DIFF = ['diff-index', '--shortstat', '-M', '--no-ext-diff', '--no-textconv', '--ignore-submodules=all'];
const REFUSAL = /^fatal: (detected dubious ownership|unsafe repository|cannot use bare repository)/;
const MARKS = [
  ['conflicted', '!'],
  ['staged', '+'],
  ['modified', '*'],
  ['untracked', '?'],
] as const;

function numberIn(text: string | undefined, pattern: RegExp): number | null {
  const digits = pattern.exec(text ?? '')?.[1];
  return digits === undefined ? null : Number(digits);
}

function countFiles(changes: readonly Change[]): FileCounts {
  const count = (kind: keyof FileCounts): number => changes.filter((change) => change[kind]).length;
  return {
    staged: count('staged'),
    modified: changes.some(({ modified }) => modified === null) ? null : count('modified'),
    untracked: count('untracked'),
    conflicted: count('conflicted'),
  };
}

/** Git leaves the header out when there is no stash, and before 2.35 always. */
function countStashes({ headers }: Tree, { commonDir }: Repository, files: Files): number | null {
  const reported = headers.get('stash');
  if (reported !== undefined) return Number(reported);
  return files.stat(join(commonDir, 'logs', 'refs', 'stash'))?.size ? null : 0;
}

function statusOf({ headers, changes, settings, truncated }: Tree): Status {
  const ahead = numberIn(headers.get('branch.ab'), /\+(\d+)/);
  const behind = numberIn(headers.get('branch.ab'), /-(\d+)/);
  const dirty = changes.some(isChanged) || (changes.length > 0 ? null : false);
  const marks = MARKS.map(([kind, mark]) => (changes.some((change) => change[kind]) ? mark : ''));
  return {
    ...UNKNOWN_STATUS,
    ...remotesOf(settings, headers.get('branch.head')),
    dirty,
    marks: dirty === null ? null : marks.join(''),
    sha: /^[0-9a-f]+$/.exec(headers.get('branch.oid') ?? '')?.[0].slice(0, SHORT_ID_LENGTH) ?? null,
    ahead,
    behind,
    isSynced: ahead === null ? null : ahead === 0 && behind === 0,
    files: truncated ? null : countFiles(changes),
  };
}

async function countLines({ git, headers, changes, filtered }: Tree): Promise<LineCounts | null> {
  if (changes.every(({ untracked }) => untracked)) return { added: 0, removed: 0 };
  if (changes.some(({ path }) => filtered.includes(path))) return null;
  const isUnborn = headers.get('branch.oid') === '(initial)';
  const base = isUnborn ? (await git(['hash-object', '-t', 'tree', '--stdin'])).stdout.trim() : 'HEAD';
  const { stdout } = await git([...DIFF, base, '--', ...filtered.map((path) => `:(exclude,literal)${path}`)]);
  return {
    added: numberIn(stdout, /(\d+) insertion/) ?? 0,
    removed: numberIn(stdout, /(\d+) deletion/) ?? 0,
  };
}

async function readWorkTree(repository: Repository, context: Context<{ lines: boolean }>): Promise<Status> {
  const tree = await readTree(repository, await recallSettings(repository, context), context);
  const status = { ...statusOf(tree), stashes: countStashes(tree, repository, context.files) };
  try {
    const lines = context.options.lines ? await countLines(tree) : null;
    return { ...status, lines, ...lines };
  } catch (error) {
    return withProblem(error, status);
  }
}

/** Asks git about the working tree. `refused` when git will not use the repository at all, as with another user's. */
export async function readStatus(
  repository: Repository,
  context: Context<{ lines: boolean }>,
): Promise<Status | 'refused'> {
  try {
    return await readWorkTree(repository, context);
  } catch (error) {
    if (REFUSAL.test(messageOf(error))) return 'refused';
    if (messageOf(error).includes('must be run in a work tree')) return { ...UNKNOWN_STATUS, isBare: true };
    throw error;
  }
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function withProblem(error: unknown, status = UNKNOWN_STATUS): Status {
  return { ...status, problem: messageOf(error) };
}
