/** Data is dropped this long after it expires. */
export const MAX_STALE_MS = 10 * 60_000;
/** So that a segment which makes up a new key at every refresh cannot fill the memory. */
const MAX_ENTRIES = 2000;

/** What a runner remembers between frames, by key. An entry goes when it has not been asked for in its time. */
export interface Memory<Entry> {
  /** The entry under `key`, or a new one. It is kept for `ttlMs`, and for as long as data may be stale. */
  recall(key: string, ttlMs: number): Entry;
  forgetUnused(): void;
}

export function openMemory<Entry>(create: () => Entry): Memory<Entry> {
  const entries = new Map<string, { entry: Entry; until: number }>();
  return {
    recall(key, ttlMs) {
      const kept = entries.get(key) ?? { entry: create(), until: 0 };
      kept.until = performance.now() + ttlMs + MAX_STALE_MS;
      entries.set(key, kept);
      return kept.entry;
    },
    forgetUnused() {
      const lastToGoFirst = [...entries].sort(([, a], [, b]) => b.until - a.until);
      for (const [rank, [key, { until }]] of lastToGoFirst.entries()) {
        if (rank >= MAX_ENTRIES || until < performance.now()) entries.delete(key);
      }
    },
  };
}
