import { fieldAt } from '../api/fields';
import type { Condition } from '../api/segment';

/** A command's output is text even when it is a number. Anything else compares as `NaN`, so never passes. */
export function toNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && value.trim() !== '' ? Number(value) : Number.NaN;
}

function isSame(value: unknown, wanted: unknown): boolean {
  return typeof wanted === 'number' ? toNumber(value) === wanted : value === wanted;
}

/** A condition that names a field and no test asks whether the field is set. */
export function holds(condition: Condition, data: unknown, mainValue: () => unknown): boolean {
  const { field, atLeast, below, equals, not } = condition;
  const value = field === undefined ? mainValue() : fieldAt(data, field);
  if (atLeast === undefined && below === undefined && equals === undefined && not === undefined) {
    return field === undefined || Boolean(value);
  }
  return (
    (atLeast === undefined || toNumber(value) >= atLeast) &&
    (below === undefined || toNumber(value) < below) &&
    (equals === undefined || isSame(value, equals)) &&
    (not === undefined || !isSame(value, not))
  );
}
