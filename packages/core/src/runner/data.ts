import type { Slot } from './slot';

/** The most that a `load` or a cache may return, in characters of JSON. */
const MAX_DATA_LENGTH = 1024 * 1024;

/** A value's JSON. An oversized value is refused before it is copied. */
export function jsonOf(value: unknown): string | undefined {
  let length = 0;
  return JSON.stringify(value, (key, part: unknown) => {
    length += key.length + (typeof part === 'string' ? part.length : 4);
    if (length > MAX_DATA_LENGTH) throw new Error('its data is over the limit of 1 MiB');
    return part;
  });
}

/** A copy of a value as JSON holds it. */
export function asJson(value: unknown): unknown {
  const json = jsonOf(value);
  return json === undefined ? value : JSON.parse(json);
}

/** A value that others use too, for a slot to read. Any but a built-in may change what it is given, so it gets a copy. */
export function lentTo<T>(slot: Slot, value: T): T {
  return slot.isBuiltIn || typeof value !== 'object' ? value : JSON.parse(JSON.stringify(value));
}
