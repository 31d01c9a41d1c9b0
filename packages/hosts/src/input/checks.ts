import { type Fields, isFields } from '@statusline-kit/core';

/**
 * Turns one raw value into a typed one, and tells `reject` where it found something unusable. It runs at every
 * refresh, and a validation library would add to the memory of every window's engine.
 */
export type Check<T> = (value: unknown, path: string, reject: (path: string) => void) => T;

function leaf<T>(accepts: (value: unknown) => value is T): Check<T | null> {
  return (value, path, reject) => {
    if (accepts(value)) return value;
    if (value !== undefined && value !== null && value !== '') reject(path);
    return null;
  };
}

export const text = leaf((value): value is string => typeof value === 'string' && value !== '');

export const flag = leaf((value): value is boolean => typeof value === 'boolean');

export function upTo(most: number): Check<number | null> {
  return leaf((value): value is number => typeof value === 'number' && value >= 0 && value <= most);
}

export const amount = upTo(Number.MAX_SAFE_INTEGER);

/** A context can outgrow its window, behind a gateway or after a change of model. That is no fault in the input. */
export const percentage: Check<number | null> = (value, path, reject) =>
  upTo(100)(value, path, typeof value === 'number' ? () => {} : reject);

const object = leaf(isFields);

type Shape<T> = { [Key in keyof T]: Check<T[Key]> };

/** An object that is always there. Fields outside `shape` pass through. */
export function group<T>(shape: Shape<T>): Check<T & Fields> {
  return (value, path, reject) => {
    const checked: Record<string, unknown> = { ...object(value, path, reject) };
    for (const key in shape) checked[key] = shape[key](checked[key], path ? `${path}.${key}` : key, reject);
    // The loop has set every key of T, which the checker cannot follow.
    return checked as T & Fields;
  };
}

export function optional<T>(check: Check<T>): Check<T | null> {
  return (value, path, reject) => (object(value, path, reject) ? check(value, path, reject) : null);
}

/** An object whose keys we do not know, and whose values all have one shape. */
export function each<T>(check: Check<T>): Check<Record<string, T>> {
  return (value, path, reject) =>
    Object.fromEntries(
      Object.entries(object(value, path, reject) ?? {})
        .filter(([, entry]) => isFields(entry))
        .map(([key, entry]) => [key, check(entry, `${path}.${key}`, reject)]),
    );
}
