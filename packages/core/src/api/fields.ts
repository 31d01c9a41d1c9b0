import type { Fields } from './transcript';

/** Whether a value read from JSON is an object, so that its fields can be checked one by one. */
export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
