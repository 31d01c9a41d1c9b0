/** With a file's clean filter off, git compares its raw content, and takes a file that was only touched for changed. */
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Context } from '@statusline-kit/core';
import { FOREVER_MS, fileStamp } from './head';
import type { RunGit } from './run-git';
import type { Setting } from './settings';

/** What git would say of a file, if its filter ran. */
export type Verdict = 'modified' | 'unchanged' | 'unknown';

type World = Pick<Context, 'cache' | 'files' | 'signal'>;

/** As many as a command line holds on any system. */
const MAX_JUDGED = 100;
const MAX_POINTER_BYTES = 1024;

/**
 * The filters that must not run: those that the repository has a say in, and Git LFS, which writes its hooks, its
 * config and copies of files into the repository. The user's other filters are needed to tell what changed.
 */
export function filtersToSkip(settings: readonly Setting[]): string[] {
  const names = new Set<string>();
  for (const { scope, key, value } of settings) {
    const isUsers = (scope === 'global' || scope === 'system') && !/\bgit[- ]lfs\b/.test(value);
    if (isUsers) continue;
    if (key.startsWith('lfs.')) names.add('lfs');
    if (key.startsWith('filter.')) names.add(key.slice('filter.'.length, key.lastIndexOf('.')));
  }
  // `-c` cannot spell a name that holds `=`, or bytes that are not UTF-8.
  if ([...names].some((name) => /[=\uFFFD]/.test(name))) {
    throw new Error("the repository's config has a filter that cannot be turned off");
  }
  return [...names];
}

/** The filter of each path that has one of these. */
async function filtersOf(
  git: RunGit,
  paths: string[],
  names: readonly string[],
): Promise<Map<string, string>> {
  const { stdout } = await git(['check-attr', '-z', '--stdin', 'filter'], { stdin: paths.join('\0') });
  const attributes = [...stdout.matchAll(/([^\0]*)\0filter\0([^\0]*)\0/g)];
  return new Map(
    attributes.flatMap(([, path = '', name = '']) => (names.includes(name) ? [[path, name]] : [])),
  );
}

/** Each path's object in the index, and the size that its file had when it was last added. */
async function indexEntriesOf(
  git: RunGit,
  paths: string[],
): Promise<Map<string, { id: string; size: number }>> {
  const { stdout } = await git([
    '--literal-pathspecs',
    'ls-files',
    '--stage',
    '--debug',
    '-z',
    '--',
    ...paths,
  ]);
  const entries = [...stdout.matchAll(/\d+ (\w+) 0\t([^\0]*)\0[^\0]*?size: (\d+)/g)];
  return new Map(entries.map(([, id = '', path = '', size]) => [path, { id, size: Number(size) }]));
}

/** Git LFS stores a pointer with the file's SHA-256, which is all that its filter works out. */
async function compareWithPointer(
  git: RunGit,
  id: string,
  file: string,
  { signal }: World,
): Promise<Verdict> {
  if (Number((await git(['cat-file', '-s', id])).stdout) > MAX_POINTER_BYTES) return 'unknown';
  const pointer = (await git(['cat-file', 'blob', id])).stdout;
  const stored = /^oid sha256:(\w+)$/m.exec(pointer)?.[1];
  if (!stored || /^ext-/m.test(pointer)) return 'unknown';
  const hash = createHash('sha256');
  await pipeline(createReadStream(file), hash, { signal });
  return hash.digest('hex') === stored ? 'unchanged' : 'modified';
}

/** Judges those of the `paths` that git found modified while their filter was off. Others are left out. */
export async function judgeFiltered(
  { git, root, skipped }: { git: RunGit; root: string; skipped: readonly string[] },
  paths: string[],
  world: World,
): Promise<Map<string, Verdict>> {
  const filters =
    skipped.length > 0 && paths.length > 0 ? await filtersOf(git, paths, skipped) : new Map<string, string>();
  const verdicts = new Map([...filters.keys()].map((path): [string, Verdict] => [path, 'unknown']));
  if (filters.size === 0) return verdicts;
  for (const [path, { id, size }] of await indexEntriesOf(git, [...filters.keys()].slice(0, MAX_JUDGED))) {
    const file = join(root, path);
    // Git itself runs no filter on a file whose size has changed. The index holds 32 bits of it, or 0 for unknown.
    if (size !== 0 && size !== (world.files.stat(file)?.size ?? 0) % 2 ** 32) verdicts.set(path, 'modified');
    else if (filters.get(path) === 'lfs') {
      const key = `lfs:${id}:${fileStamp(file, world.files)}:${file}`;
      const compare = (): Promise<Verdict> => compareWithPointer(git, id, file, world);
      verdicts.set(path, await world.cache(key, { ttlMs: FOREVER_MS, shared: true }, compare));
    }
  }
  return verdicts;
}
