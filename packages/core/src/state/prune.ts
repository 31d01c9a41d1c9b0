import { lstatSync, readdirSync } from 'node:fs';
import { tryTo } from './attempt';
import { under } from './paths';
import { openShelf } from './shelf';
import { removePath } from './tree';

const DAY_MS = 24 * 60 * 60_000;
const KEEP_MS = 7 * DAY_MS;

/** True once a day, for one of the windows that ask. */
export function isTimeToPrune(state: string): boolean {
  const shelf = openShelf(under(state, 'cache'));
  const prunedAt = shelf.get<number>('pruned');
  if (prunedAt !== undefined && Math.abs(Date.now() - prunedAt) < DAY_MS) return false;
  return shelf.set('pruned', Date.now()) && prunedAt !== undefined;
}

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => under(folder, name));
  } catch {
    return [];
  }
}

/** Links are not followed, so nothing outside the state folder is ever reached. */
function filesUnder(path: string): string[] {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory()
    ? entriesOf(path).flatMap(filesUnder)
    : [path];
}

/**
 * Removes sessions and cached values that nothing has written for a week, and the temporary files of writes
 * that were killed. What segments keep in their stores is never touched.
 */
export function prune(state: string, now: number): void {
  const isOld = (path: string): boolean =>
    now - (lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? now) > KEEP_MS;
  const sessions = entriesOf(under(state, 'sessions')).filter((session) => filesUnder(session).every(isOld));
  const cached = filesUnder(under(state, 'cache'));
  const halfWritten = filesUnder(under(state, 'data')).filter((file) => /\.\d+\.tmp$/.test(file));
  for (const path of [...sessions, ...[...cached, ...halfWritten].filter(isOld)]) {
    tryTo(() => removePath(path));
  }
}
