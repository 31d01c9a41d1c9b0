import { type RunGit, withoutFilters } from './run-git';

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
export interface Status {
  dirty: boolean | null;
  /** Also `null` for a branch with no upstream. */
  ahead: number | null;
  behind: number | null;
  stashes: number | null;
  files: FileCounts | null;
  lines: LineCounts | null;
  /** Why git gave no status. */
  problem: string | null;
}

export const UNKNOWN_STATUS: Status = {
  dirty: null,
  ahead: null,
  behind: null,
  stashes: null,
  files: null,
  lines: null,
  problem: null,
};

/** Looking inside a submodule would run git there, with that repository's own filters. */
const STATUS = ['status', '--porcelain=v2', '--branch', '--show-stash', '--ignore-submodules=dirty'];
/** Not `git diff`, which takes `index.lock` even when told to take no locks. */
const DIFF = ['diff-index', '--shortstat', '-M', '--no-ext-diff', '--no-textconv', '--ignore-submodules=all'];

function numberIn(text: string, pattern: RegExp): number | null {
  const digits = pattern.exec(text)?.[1];
  return digits === undefined ? null : Number(digits);
}

/** A path with a newline in it is quoted, so each line is one file. */
function countFiles(porcelain: string): FileCounts {
  const count = (pattern: RegExp): number =>
    porcelain.split('\n').filter((line) => pattern.test(line)).length;
  return {
    staged: count(/^[12] [^.]/),
    modified: count(/^[12] .[^.]/),
    untracked: count(/^\? /),
    conflicted: count(/^u /),
  };
}

async function countLines(git: RunGit, porcelain: string): Promise<LineCounts> {
  if (!/^[12u] /m.test(porcelain)) return { added: 0, removed: 0 };
  const isUnborn = porcelain.startsWith('# branch.oid (initial)');
  const base = isUnborn ? (await git(['hash-object', '-t', 'tree', '--stdin'])).stdout.trim() : 'HEAD';
  const { stdout } = await git([...DIFF, base, '--']);
  return {
    added: numberIn(stdout, /(\d+) insertion/) ?? 0,
    removed: numberIn(stdout, /(\d+) deletion/) ?? 0,
  };
}

/** Asks git about the working tree. It takes no lock, runs none of the repository's code, and never rejects. */
export async function readStatus(plainGit: RunGit, options: { lines: boolean }): Promise<Status> {
  let status = UNKNOWN_STATUS;
  try {
    const git = await withoutFilters(plainGit);
    const { stdout, truncated } = await git(STATUS);
    if (!stdout.startsWith('# branch.oid')) throw new Error('git printed something other than a status');
    status = {
      ...status,
      dirty: /^[12u?] /m.test(stdout),
      ahead: numberIn(stdout, /^# branch\.ab \+(\d+)/m),
      behind: numberIn(stdout, /^# branch\.ab \S+ -(\d+)/m),
      stashes: numberIn(stdout, /^# stash (\d+)/m) ?? 0,
      files: truncated ? null : countFiles(stdout),
    };
    return options.lines ? { ...status, lines: await countLines(git, stdout) } : status;
  } catch (error) {
    return { ...status, problem: error instanceof Error ? error.message : String(error) };
  }
}
