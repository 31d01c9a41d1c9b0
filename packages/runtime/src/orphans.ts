/** An engine that is killed cannot end its programs, so it keeps a list of them for whoever clears away its folder. */
import { killTree } from '@statusline-kit/core/processes';
import { openShelf } from '@statusline-kit/core/state';

const KEY = 'children';
/** On an older list, an id may have passed to another program. */
const TRUSTED_MS = 60_000;

export function listChildren(folder: string, pids: number[]): void {
  openShelf(folder).set(KEY, { pids, at: Date.now() });
}

export function killOrphans(folder: string): void {
  const list = openShelf(folder).get<{ pids: number[]; at: number }>(KEY);
  if (list && Math.abs(Date.now() - list.at) < TRUSTED_MS) for (const pid of list.pids) void killTree(pid);
}
