/** Other status lines keep files in the same folders. Only what we can tell that we wrote is ever removed. */
import { lstatSync, readdirSync, rmdirSync } from 'node:fs';
import { basename } from 'node:path';
import { isFields } from '@statusline-kit/core';
import {
  isDiskCacheFile,
  openDiskCache,
  openFiles,
  removePath,
  tryTo,
  under,
} from '@statusline-kit/core/internal';

const DAY_MS = 24 * 60 * 60_000;
const KEEP_MS = 7 * DAY_MS;
const PRUNED_KEY = 'statusline-kit-pruned';

/** A store's value or log, the mark of an event that was notified, and the temporary file of a store's write. */
const STORED = /^[a-z0-9_%-]+\.jsonl?$/;
const NOTIFIED = /^(done|waiting|failed)-\d+$/;
const HALF_WRITTEN = /^[a-z0-9_%-]+\.jsonl?\.\d+\.tmp$/;

/** True once a day, for one of the windows that ask. */
export function isTimeToPrune(state: string): boolean {
  const disk = openDiskCache(under(state, 'cache'));
  const prunedAt = disk.get<number>(PRUNED_KEY);
  if (prunedAt !== undefined && Math.abs(Date.now() - prunedAt) < DAY_MS) return false;
  return disk.set(PRUNED_KEY, Date.now()) && prunedAt !== undefined;
}

/** Links are left out, so nothing outside the state folder is ever reached. */
function entriesOf(folder: string, kind: 'isFile' | 'isDirectory'): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries.filter((entry) => entry[kind]()).map(({ name }) => under(folder, name));
  } catch {
    return [];
  }
}

function filesInSubfolders(folder: string, ...names: RegExp[]): string[] {
  return entriesOf(folder, 'isDirectory')
    .flatMap((subfolder) => entriesOf(subfolder, 'isFile'))
    .filter((file) => names.some((name) => name.test(basename(file))));
}

/** The mod leaves only its breakdown of the context, in a session that has no status line. */
function hasBreakdown(session: string): boolean {
  const breakdown = openFiles().json(under(session, 'context-bar', 'host.json'));
  return isFields(breakdown) && 'isMeasured' in breakdown;
}

function pruneSession(session: string, isOld: (file: string) => boolean): void {
  const [loose, stored] = [
    entriesOf(session, 'isFile'),
    filesInSubfolders(session, STORED, NOTIFIED, HALF_WRITTEN),
  ];
  if (![...loose, ...stored].every(isOld)) return;
  const cached = loose.filter(isDiskCacheFile);
  if (cached.length === 0 && !hasBreakdown(session)) return;
  for (const file of [...stored, ...cached]) tryTo(() => removePath(file));
  for (const folder of [...entriesOf(session, 'isDirectory'), session]) tryTo(() => rmdirSync(folder));
}

/**
 * Removes sessions and cached values that nothing has written for a week, and the temporary files of writes
 * that were killed. What segments keep in their stores is never touched.
 */
export function prune(state: string, now: number): void {
  const isOld = (file: string): boolean =>
    now - (lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? now) > KEEP_MS;
  for (const session of entriesOf(under(state, 'sessions'), 'isDirectory')) pruneSession(session, isOld);
  const cached = entriesOf(under(state, 'cache'), 'isFile').filter(isOld).filter(isDiskCacheFile);
  const halfWritten = filesInSubfolders(under(state, 'data'), HALF_WRITTEN).filter(isOld);
  for (const file of [...cached, ...halfWritten]) tryTo(() => removePath(file));
}
