import type { Context } from '@statusline-kit/core';
import { type Remotes, remotesOf } from './remotes';
import type { Repository } from './repository';
import { recallSettings } from './settings';
import { type Change, readTree, type Tree } from './tree';

export interface FileCounts {
  staged: number;
  modified: number;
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
  problem: null,
};

export const SHORT_ID_LENGTH = 7;

/** Not `git diff`, which takes `index.lock` even when told to take no locks. */
const DIFF = ['diff-index', '--shortstat', '-M', '--no-ext-diff', '--no-textconv', '--ignore-submodules=all'];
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
    modified: count('modified'),
    untracked: count('untracked'),
    conflicted: count('conflicted'),
  };
}

function statusOf({ headers, changes, settings, truncated }: Tree): Status {
  const files = countFiles(changes);
  const ahead = numberIn(headers.get('branch.ab'), /\+(\d+)/);
  const behind = numberIn(headers.get('branch.ab'), /-(\d+)/);
  return {
    ...UNKNOWN_STATUS,
    ...remotesOf(settings, headers.get('branch.head')),
    dirty: changes.length > 0,
    marks: MARKS.map(([kind, mark]) => (files[kind] > 0 ? mark : '')).join(''),
    sha: /^[0-9a-f]+$/.exec(headers.get('branch.oid') ?? '')?.[0].slice(0, SHORT_ID_LENGTH) ?? null,
    ahead,
    behind,
    isSynced: ahead === null ? null : ahead === 0 && behind === 0,
    stashes: Number(headers.get('stash') ?? 0),
    files: truncated ? null : files,
  };
}

async function countLines({ git, headers, changes }: Tree): Promise<LineCounts> {
  if (changes.every(({ untracked }) => untracked)) return { added: 0, removed: 0 };
  const isUnborn = headers.get('branch.oid') === '(initial)';
  const base = isUnborn ? (await git(['hash-object', '-t', 'tree', '--stdin'])).stdout.trim() : 'HEAD';
  const { stdout } = await git([...DIFF, base, '--']);
  return {
    added: numberIn(stdout, /(\d+) insertion/) ?? 0,
    removed: numberIn(stdout, /(\d+) deletion/) ?? 0,
  };
}

/** Asks git about the working tree at `root`. It never rejects. */
export async function readStatus(
  repository: Repository,
  context: Context<{ lines: boolean }>,
): Promise<Status> {
  const tree = await readTree(repository.root, await recallSettings(repository, context), context);
  const status = statusOf(tree);
  try {
    const lines = context.options.lines ? await countLines(tree) : null;
    return { ...status, lines, ...lines };
  } catch (error) {
    return withProblem(error, status);
  }
}

export function withProblem(error: unknown, status = UNKNOWN_STATUS): Status {
  return { ...status, problem: error instanceof Error ? error.message : String(error) };
}
