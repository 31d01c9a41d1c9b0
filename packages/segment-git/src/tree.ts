import { join } from 'node:path';
import type { Context } from '@statusline-kit/core';
import { findRepository } from './repository';
import { openGit, type RunGit, withoutFilters } from './run-git';
import { readSettings, type Setting, settingOf } from './settings';

/** A file that `git status` lists. */
export interface Change {
  path: string;
  staged: boolean;
  modified: boolean;
  untracked: boolean;
  conflicted: boolean;
}

/** What `git status` says of a working tree. */
export interface Tree {
  /** Git for this tree, with its filters off. */
  git: RunGit;
  settings: Setting[];
  /** The lines that begin with `#`, by their first word, such as `branch.oid`. */
  headers: Map<string, string>;
  changes: Change[];
  /** There were too many changes to read them all. */
  truncated: boolean;
}

type World = Pick<Context, 'exec' | 'files'>;

/** Left to itself, git would go into each submodule and run that repository's own filters. */
const STATUS = ['status', '--porcelain=v2', '-z', '--branch', '--show-stash', '--ignore-submodules=dirty'];
/** How many fields come before the path, by the kind of record. */
const FIELDS_BEFORE_PATH: Readonly<Record<string, number>> = { '1': 8, '2': 9, u: 10, '?': 1 };
const MAX_SUBMODULE_DEPTH = 3;
const UNCHANGED = { staged: false, modified: false, untracked: false, conflicted: false };

function parseStatus(output: string): Pick<Tree, 'headers' | 'changes'> {
  const headers = new Map<string, string>();
  const changes: Change[] = [];
  const records = output.split('\0').values();
  for (const record of records) {
    const fields = record.split(' ');
    const [kind = '', state = ''] = fields;
    if (kind === '#') headers.set(state, fields.slice(2).join(' '));
    // A rename's old path follows as a record of its own.
    if (kind === '2') records.next();
    const pathAt = FIELDS_BEFORE_PATH[kind];
    if (pathAt === undefined) continue;
    const isTracked = kind === '1' || kind === '2';
    changes.push({
      path: fields.slice(pathAt).join(' '),
      staged: isTracked && state[0] !== '.',
      modified: isTracked && state[1] !== '.',
      untracked: kind === '?',
      conflicted: kind === 'u',
    });
  }
  return { headers, changes };
}

/** What git is told to ignore in each submodule (`all`, `dirty`, `untracked` or `none`), by its path. */
async function readSubmodules({ git, settings }: Tree): Promise<Map<string, string>> {
  const declared = await readSettings(git, '.gitmodules');
  const modes = new Map<string, string>();
  for (const { key, value: path } of declared) {
    // A path that leaves the tree would make `ls-files` fail.
    if (!key.endsWith('.path') || /^$|^[/\\]|^\w:|(^|[/\\])\.\.?([/\\]|$)/.test(path)) continue;
    const own = settingOf([...declared, ...settings], key.replace(/path$/, 'ignore'));
    modes.set(path, own ?? settingOf(settings, 'diff.ignoresubmodules') ?? 'none');
  }
  if (modes.size === 0) return modes;
  const { stdout } = await git(['--literal-pathspecs', 'ls-files', '--stage', '-z', '--', ...modes.keys()]);
  const linked = new Set(stdout.split('\0').map((record) => /^160000 \S+ \d\t(.*)/s.exec(record)?.[1]));
  return new Map([...modes].filter(([path]) => linked.has(path)));
}

/** Does what git would have done about each submodule, but with each one's filters off. */
async function addSubmodules(tree: Tree, root: string, world: World, depth: number): Promise<void> {
  for (const [path, ignored] of await readSubmodules(tree)) {
    const listed = tree.changes.find((change) => change.path === path);
    if (listed && ignored === 'all') listed.modified = false;
    if (ignored === 'all' || ignored === 'dirty' || listed?.modified || listed?.conflicted) continue;
    const folder = join(root, path);
    if (depth >= MAX_SUBMODULE_DEPTH || findRepository(folder, world.files)?.root !== folder) continue;
    const settings = await readSettings(openGit(world.exec, folder));
    const { changes } = await readTree(folder, settings, world, depth + 1);
    if (!changes.some(({ untracked }) => !untracked || ignored !== 'untracked')) continue;
    if (listed) listed.modified = true;
    else tree.changes.push({ ...UNCHANGED, path, modified: true });
  }
  tree.changes = tree.changes.filter((it) => it.staged || it.modified || it.untracked || it.conflicted);
}

/** Takes no lock, and runs none of the repository's code. */
export async function readTree(root: string, settings: Setting[], world: World, depth = 0): Promise<Tree> {
  const git = withoutFilters(openGit(world.exec, root), settings);
  const { stdout, truncated } = await git(STATUS);
  if (!stdout.startsWith('# branch.oid')) throw new Error('git printed something other than a status');
  const tree = { git, settings, truncated, ...parseStatus(stdout) };
  if (world.files.stat(join(root, '.gitmodules'))) await addSubmodules(tree, root, world, depth);
  return tree;
}
