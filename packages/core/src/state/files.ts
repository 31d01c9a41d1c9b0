import { readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import type { Files } from '../api/context';

const MAX_FILE_BYTES = 32 * 1024 * 1024;

/** File times move in ticks, so a second write within one leaves no trace. Some file systems count seconds. */
const TICK_MS = 20;
const COARSE_TICK_MS = 2000;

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

function stampOf(stats: Stats | undefined): string | null {
  if (!stats) return 'missing';
  const { ino, size, mtimeMs, ctimeMs } = stats;
  const tickMs = ctimeMs % 1000 === 0 ? COARSE_TICK_MS : TICK_MS;
  return Math.abs(Date.now() - ctimeMs) < tickMs ? null : `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

/** Whether any watched path may have changed since it was first looked at. */
export function hasChanged(watched: Watched): boolean {
  for (const [path, stamp] of watched) if (stamp === null || stamp !== stampOf(statsOf(path))) return true;
  return false;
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
    json(path) {
      const text = read(path);
      try {
        return text === null ? undefined : JSON.parse(text);
      } catch {
        return undefined;
      }
    },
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
