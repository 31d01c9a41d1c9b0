import { readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import type { Files } from '../api/context';

const MAX_FILE_BYTES = 32 * 1024 * 1024;

/** File times move in ticks, so a second write within one leaves no trace. Some file systems count seconds. */
const TICK_MS = 20;
const COARSE_TICK_MS = 2000;

export const MISSING = 'missing';

/** The paths that something depends on, each with a stamp of how it was found. `null` where that proves nothing. */
export type Watched = Map<string, string | null>;

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    // A path that cannot be reached counts as missing.
    return undefined;
  }
}

/** The change time also tells of `chmod`, `cp -p` and a link that now points elsewhere. */
function versionIn(stats: Stats | undefined): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : MISSING;
}

/** What a file is like now, to be compared much later. A `Watched` also knows when that proves nothing. */
export function versionOf(path: string): string {
  return versionIn(statsOf(path));
}

function stampOf(stats: Stats | undefined): string | null {
  const changedAt = stats?.ctimeMs ?? 0;
  const tickMs = changedAt % 1000 === 0 ? COARSE_TICK_MS : TICK_MS;
  return Math.abs(Date.now() - changedAt) < tickMs ? null : versionIn(stats);
}

/** A path's stamp. With `seen`, which lasts for one moment, each path is looked at once. */
export function stampAt(path: string, seen?: Watched): string | null {
  let stamp = seen?.get(path);
  if (stamp === undefined) stamp = stampOf(statsOf(path));
  seen?.set(path, stamp);
  return stamp;
}

/** Whether any watched path may have changed since it was first looked at. */
export function hasChanged(watched: Watched, seen?: Watched): boolean {
  for (const [path, stamp] of watched) if (stamp === null || stamp !== stampAt(path, seen)) return true;
  return false;
}

/** Makes `watched` depend on all that `other` does. */
export function watchAlso(watched: Watched, other: Watched): void {
  for (const [path, stamp] of other) if (!watched.has(path)) watched.set(path, stamp);
}

/** `undefined` for what is missing or not JSON. */
export function parseJson(text: string | null): unknown {
  try {
    return text === null ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** File access that never throws. It notes each path in `watched`. */
export function openFiles(watched?: Watched): Files {
  function inspect(path: string): Stats | undefined {
    const stats = statsOf(path);
    if (watched && !watched.has(path)) watched.set(path, stampOf(stats));
    return stats;
  }

  function read(path: string): string | null {
    const stats = inspect(path);
    // Reading a FIFO or a device would block the frame.
    if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return null;
    try {
      return readFileSync(path, 'utf8').replace(/^\uFEFF/, '');
    } catch {
      return null;
    }
  }

  return {
    read,
    json: (path) => parseJson(read(path)),
    stat(path) {
      const stats = inspect(path);
      return stats ? { isDirectory: stats.isDirectory(), size: stats.size, modifiedAt: stats.mtimeMs } : null;
    },
    list(path) {
      try {
        return inspect(path)?.isDirectory() ? readdirSync(path) : [];
      } catch {
        return [];
      }
    },
  };
}
