import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { configOfFolder } from '@statusline-kit/config/manage';
import type { FileInfo } from '@statusline-kit/core';
import { openFiles } from '@statusline-kit/core/internal';

const POLL_MS = 150;
/** Not `null`, since a folder that comes or goes, such as a package's, is a change too. */
const NO_CONFIG: FileInfo = { isDirectory: true, size: 0, modifiedAt: 0 };

/** A folder is watched only for the config it may come to hold: a home folder's own time never stays still. */
function fileAt(path: string): FileInfo | null {
  const files = openFiles();
  const info = files.stat(path);
  if (!info?.isDirectory) return info;
  const config = configOfFolder(path);
  return config === null ? NO_CONFIG : files.stat(config);
}

/** Waits until a path changes. It polls, since editors save by renaming and some of the paths do not exist yet. */
export async function untilChanged(paths: readonly string[], since: number): Promise<void> {
  const before = paths.map(fileAt);
  // File times have fractions of a millisecond, and `Date.now` has none.
  const wasSavedMeanwhile = before.some(
    (file) => file && file.modifiedAt > since && Math.floor(file.modifiedAt) <= Date.now(),
  );
  do await sleep(POLL_MS);
  while (!wasSavedMeanwhile && isDeepStrictEqual(paths.map(fileAt), before));
}
