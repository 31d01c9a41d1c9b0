import { readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import type { Files } from '../api/context';

const MAX_FILE_BYTES = 32 * 1024 * 1024;

/** The paths that a frame depends on, each with whether it existed. */
export type Watched = Map<string, boolean>;

/** File access that notes each path in `watched`. */
export function openFiles(watched: Watched = new Map()): Files {
  function inspect(path: string): Stats | undefined {
    let stats: Stats | undefined;
    try {
      stats = statSync(path, { throwIfNoEntry: false });
    } catch {
      // A path that cannot be reached counts as missing.
    }
    if (!watched.has(path)) watched.set(path, stats !== undefined);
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
