import { type DiskCache, openDiskCache } from '../state/disk-cache';

/** A saved checkpoint that no frame has asked for in this long, such as a finished subagent's, leaves the memory. */
const KEEP_MS = 60_000;

interface Held {
  value: unknown;
  disk: DiskCache;
  isSaved: boolean;
  usedAt: number;
}

/** One session's checkpoints. They are the live objects, and reach the disk only when the store is saved. */
export interface SessionCheckpoints {
  get<T>(key: string): T | undefined;
  set(key: string, value: unknown): void;
  /** Holds the live form of what was read from the disk, which need not be saved again. */
  restore(key: string, value: unknown): void;
  /** Goes back to what was last saved. */
  revert(key: string): void;
}

/** Reducers' checkpoints. They live in memory, and on disk so that a restart need not read everything again. */
export interface CheckpointStore {
  ofSession(sessionFolder: string): SessionCheckpoints;
  save(): void;
}

export function openCheckpointStore(): CheckpointStore {
  const held = new Map<string, Held>();
  return {
    ofSession(sessionFolder) {
      const disk = openDiskCache(sessionFolder);
      return {
        get<T>(key: string) {
          const known = held.get(key) ?? { value: disk.get(key), disk, isSaved: true, usedAt: 0 };
          known.usedAt = performance.now();
          held.set(key, known);
          // What comes back is what was put there.
          return known.value as T | undefined;
        },
        set: (key, value) => void held.set(key, { value, disk, isSaved: false, usedAt: performance.now() }),
        restore: (key, value) =>
          void held.set(key, { value, disk, isSaved: true, usedAt: performance.now() }),
        revert: (key) => void held.delete(key),
      };
    },
    save() {
      for (const [key, known] of held) {
        known.isSaved ||= known.disk.set(key, known.value);
        if (known.isSaved && performance.now() - known.usedAt > KEEP_MS) held.delete(key);
      }
    },
  };
}
