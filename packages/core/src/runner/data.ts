/** The most that a `load` or a cache may return, in characters of JSON. */
const MAX_DATA_LENGTH = 1024 * 1024;

/**
 * A copy of a value as it will come back from disk, so that a segment behaves the same whether its data is
 * fresh or saved. An oversized value is refused before it is copied.
 */
export function asJson<T>(value: T): T {
  let length = 0;
  const json = JSON.stringify(value, (key, part: unknown) => {
    length += key.length + (typeof part === 'string' ? part.length : 4);
    if (length > MAX_DATA_LENGTH) throw new Error('its data is over the limit of 1 MiB');
    return part;
  });
  return json === undefined ? value : JSON.parse(json);
}
