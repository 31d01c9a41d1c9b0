import { setTimeout as sleep } from 'node:timers/promises';
import { openFiles } from '@statusline-kit/core/engine';
import { configIn } from '../config/search';

const POLL_MS = 150;

/** A folder is watched only for the config it may come to hold: a home folder's own time never stays still. */
function stampOf(path: string): string | null {
  const files = openFiles();
  const info = files.stat(path);
  if (!info) return null;
  return info.isDirectory ? (configIn(path, files) ?? '') : `${info.modifiedAt} ${info.size}`;
}

/** Waits until a path changes. It polls, since editors save by renaming and some of the paths do not exist yet. */
export async function untilChanged(paths: readonly string[], since: number): Promise<void> {
  const stamps = (): string => JSON.stringify(paths.map(stampOf));
  const before = stamps();
  const wasSavedMeanwhile = paths.some((path) => {
    const info = openFiles().stat(path);
    return info && !info.isDirectory && info.modifiedAt > since && info.modifiedAt <= Date.now();
  });
  do await sleep(POLL_MS);
  while (!wasSavedMeanwhile && stamps() === before);
}
