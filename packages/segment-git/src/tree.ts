import { join } from 'node:path';
import type { Context } from '@statusline-kit/core';
import { filtersToSkip, judgeFiltered } from './filters';
import { FOREVER_MS } from './head';
import { findRepository, type Repository } from './repository';
import { openGit, type RunGit, withoutFilters } from './run-git';
import { readSettings, type Setting, settingOf } from './settings';

/** A file that `git status` lists. */
export interface Change {
  path: string;
  staged: boolean;
  /** `null` when only code that we do not run could tell. */
  modified: boolean | null;
  untracked: boolean;
  conflicted: boolean;
  /** Git has found its content different, and not just its mode or its absence. */
  isByContent?: boolean;
}

/** What `git status` says of a working tree. */
export interface Tree {
  /** Git for this tree, with its filters off. */
  git: RunGit;
  settings: Setting[];
  /** The lines that begin with `#`, by their first word, such as `branch.oid`. */
  headers: Map<string, string>;
  changes: Change[];
  /** The touched files whose filter is off, so that git cannot count their lines. */
  filtered: string[];
  /** There were too many changes to read them all. */
  truncated: boolean;
}

type World = Pick<Context, 'cache' | 'exec' | 'files' | 'signal'>;

/** Left to itself, git would go into each submodule and run that repository's own filters. */
const STATUS = ['status', '--porcelain=v2', '-z', '--branch', '--show-stash', '--ignore-submodules=dirty'];
/** How many fields come before the path, by the kind of record. */
const FIELDS_BEFORE_PATH: Readonly<Record<string, number>> = { '1': 8, '2': 9, u: 10, '?': 1 };
const MAX_SUBMODULE_DEPTH = 8;
const UNCHANGED = { staged: false, modified: false, untracked: false, conflicted: false };

export function isChanged({ staged, modified, untracked, conflicted }: Change): boolean {
  return staged || modified === true || untracked || conflicted;
}

function parseStatus(output: string): Pick<Tree, 'headers' | 'changes'> {
  const headers = new Map<string, string>();
  const changes: Change[] = [];
  const records = output.split('\0').values();
  for (const record of records) {
    const fields = record.split(' ');
    const [kind = '', state = '', , , indexMode, treeMode] = fields;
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
      isByContent: isTracked && state[1] === 'M' && indexMode === treeMode && indexMode?.startsWith('100'),
    });
  }
  return { headers, changes };
}

/** The submodules of a commit, whether or not `.gitmodules` lists them. One that is added since is a change anyway. */
function submodulesIn({ git, headers }: Tree, { cache }: World): Promise<string[]> | string[] {
  const commit = headers.get('branch.oid') ?? '';
  if (!/^[0-9a-f]+$/.test(commit)) return [];
  return cache(`submodules:${commit}`, { ttlMs: FOREVER_MS, shared: true }, async () => {
    const { stdout } = await git(['ls-tree', '-r', '-d', '-z', '--full-tree', commit]);
    return [...stdout.matchAll(/(?<=^|\0)160000 \w+ \w+\t([^\0]*)\0/g)].map(([, path = '']) => path);
  });
}

/** What git is told to ignore in each submodule (`all`, `dirty`, `untracked` or `none`), by its path. */
async function readSubmodules(tree: Tree, root: string, world: World): Promise<[string, string][]> {
  const { git, settings } = tree;
  const paths = await submodulesIn(tree, world);
  const hasList = paths.length > 0 && world.files.stat(join(root, '.gitmodules')) !== null;
  const declared = hasList ? await readSettings(git, '.gitmodules') : [];
  return paths.map((path) => {
    const key = declared.find(({ key, value }) => key.endsWith('.path') && value === path)?.key;
    const own = key && settingOf([...declared, ...settings], key.replace(/path$/, 'ignore'));
    return [path, own ?? settingOf(settings, 'diff.ignoresubmodules') ?? 'none'];
  });
}

async function isSubmoduleModified(
  folder: string,
  ignored: string,
  world: World,
  depth: number,
): Promise<boolean | null> {
  const submodule = findRepository(folder, world.files);
  // One that is not checked out is an empty folder of its parent's.
  if (submodule?.root !== folder) return false;
  if (depth >= MAX_SUBMODULE_DEPTH) return null;
  const settings = await readSettings(openGit(world.exec, submodule));
  const { changes } = await readTree(submodule, settings, world, depth + 1);
  const counted = changes.filter(({ untracked }) => !untracked || ignored !== 'untracked');
  return counted.some(isChanged) || (counted.length > 0 ? null : false);
}

/** Does what git would have done about each submodule, but with each one's filters off. */
async function addSubmodules(tree: Tree, root: string, world: World, depth: number): Promise<void> {
  const hidesUntracked = /^(no|false|off|0)$/i.test(
    settingOf(tree.settings, 'status.showuntrackedfiles') ?? '',
  );
  for (const [path, ignored] of await readSubmodules(tree, root, world)) {
    const listed = tree.changes.find((change) => change.path === path);
    if (listed && ignored === 'all') listed.modified = false;
    if (ignored === 'all' || ignored === 'dirty' || listed?.modified || listed?.conflicted) continue;
    const modified = await isSubmoduleModified(
      join(root, path),
      hidesUntracked ? 'untracked' : ignored,
      world,
      depth,
    );
    if (listed) listed.modified = modified;
    else tree.changes.push({ ...UNCHANGED, path, modified });
  }
}

/** Takes no lock, writes nothing, and runs none of the repository's code. */
export async function readTree(
  repository: Repository,
  settings: Setting[],
  world: World,
  depth = 0,
): Promise<Tree> {
  const { root } = repository;
  const skipped = filtersToSkip(settings);
  const git = withoutFilters(openGit(world.exec, repository), skipped);
  const { stdout, truncated } = await git(STATUS);
  if (!stdout.startsWith('# branch.oid')) throw new Error('git printed something other than a status');
  const { headers, changes } = parseStatus(stdout);

  const suspects = changes.filter(({ isByContent }) => isByContent);
  const verdicts = await judgeFiltered(
    { git, root, skipped },
    suspects.map(({ path }) => path),
    world,
  );
  for (const change of suspects) {
    const verdict = verdicts.get(change.path) ?? 'modified';
    change.modified = verdict === 'unknown' ? null : verdict === 'modified';
  }
  const tree = { git, settings, truncated, headers, changes, filtered: [...verdicts.keys()] };
  await addSubmodules(tree, root, world, depth);
  return { ...tree, changes: changes.filter((change) => isChanged(change) || change.modified === null) };
}
