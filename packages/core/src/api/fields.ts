import type { Fields } from './transcript';

/** Whether a value read from JSON is an object, so that its fields can be checked one by one. */
export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value at a dotted path, or `null`. What an object only inherits is not a field. */
export function fieldAt(data: unknown, path: string): unknown {
  let value = data;
  for (const key of path.split('.')) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return null;
    value = Reflect.get(value, key);
  }
  return value ?? null;
}

function mergeValues(under: unknown, over: unknown): unknown {
  if (Array.isArray(under) && Array.isArray(over)) return [...new Set([...under, ...over])];
  return isFields(under) && isFields(over) ? mergeFields(under, over) : over;
}

/** Lays one object over another, key by key at every depth. Lists are joined. */
export function mergeFields(under: Fields, over: Fields): Fields {
  const merged = Object.entries(over).map(([key, value]) => [key, mergeValues(under[key], value)]);
  return { ...under, ...Object.fromEntries(merged) };
}
