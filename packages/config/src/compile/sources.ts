import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { MISSING, versionOf } from '@statusline-kit/core/internal';
import type { Stamp } from './record';

const MAX_SOURCE_MIB = 16;

/** A refresh checks every stamp, so a large package is watched through the files that were reached first. */
const MAX_STAMPS_PER_PACKAGE = 16;

/** Everything that a compilation looks at. Each file is read once, so what is hashed is what is bundled. */
export interface Sources {
  /** Throws a message for the user when the file cannot be read. */
  read(path: string): Buffer;
  /** Makes the result depend on a path that is not read, and tells whether it exists. */
  watch(path: string): boolean;
  /** A file's SHA-256, or `null` when it cannot be read. This does not count as reading it. */
  hashOf(path: string): string | null;
  /** The SHA-256 of each file read so far. */
  hashes(): Record<string, string>;
  stamps(): Stamp[];
}

export function sha256(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

export function openSources(): Sources {
  const contents = new Map<string, Buffer>();
  const read = new Set<string>();
  const stamps = new Map<string, string>();
  const readsByPackage = new Map<string, number>();

  function watch(path: string): boolean {
    if (!stamps.has(path)) stamps.set(path, versionOf(path));
    return stamps.get(path) !== MISSING;
  }

  function deservesStamp(path: string): boolean {
    const folder = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(path)?.[0];
    if (folder === undefined) return true;
    const reads = readsByPackage.get(folder) ?? 0;
    readsByPackage.set(folder, reads + 1);
    return reads < MAX_STAMPS_PER_PACKAGE;
  }

  function readAfresh(path: string): Buffer {
    // Stamped before it is read: an edit in between then costs another compilation instead of being missed.
    if (deservesStamp(path)) watch(path);
    const stats = statSync(path);
    // Reading a FIFO or a device would never end.
    if (!stats.isFile()) throw new Error(`${path} is not a regular file.`);
    if (stats.size > MAX_SOURCE_MIB * 1024 * 1024) throw new Error(`${path} is over ${MAX_SOURCE_MIB} MiB.`);
    return readFileSync(path);
  }

  function contentOf(path: string): Buffer {
    const content = contents.get(path) ?? readAfresh(path);
    contents.set(path, content);
    return content;
  }

  return {
    read(path) {
      const content = contentOf(path);
      read.add(path);
      return content;
    },
    watch,
    hashOf(path) {
      try {
        return sha256(contentOf(path));
      } catch {
        return null;
      }
    },
    hashes: () => Object.fromEntries([...read].map((path) => [path, sha256(contentOf(path))])),
    stamps: () => [...stamps],
  };
}
