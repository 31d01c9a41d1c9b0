const MAX_ENTRIES = 512;
const MAX_KEY_LENGTH = 512;

/**
 * Remembers the answers of a pure function, and starts afresh when it has too many.
 *
 * @param keyOf Names the arguments. By default there is one, and it is its own name.
 */
export function memoize<Args extends unknown[], T extends NonNullable<unknown>>(
  compute: (...args: Args) => T,
  keyOf: (...args: Args) => string = (...args) => String(args[0]),
): (...args: Args) => T {
  const known = new Map<string, T>();
  return (...args) => {
    const key = keyOf(...args);
    let value = known.get(key);
    if (value !== undefined) return value;
    value = compute(...args);
    if (known.size >= MAX_ENTRIES) known.clear();
    if (key.length <= MAX_KEY_LENGTH) known.set(key, value);
    return value;
  };
}
