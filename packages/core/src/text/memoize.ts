const MAX_ENTRIES = 512;
const MAX_KEY_LENGTH = 512;

/** Remembers the answers of a pure function of short texts, and starts afresh when it has too many. */
export function memoize<T extends NonNullable<unknown>>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    let value = known.get(key);
    if (value !== undefined) return value;
    value = compute(key);
    if (known.size >= MAX_ENTRIES) known.clear();
    if (key.length <= MAX_KEY_LENGTH) known.set(key, value);
    return value;
  };
}
