import type { SegmentFactory } from '@statusline-kit/core';
import * as kit from './kit';

export function isFactory(value: unknown): value is SegmentFactory {
  return typeof value === 'function' && 'definition' in value;
}

/** Every factory that `statusline-kit` exports, by the name that a data config uses. */
export const builtIns: ReadonlyMap<string, SegmentFactory> = new Map(
  Object.values<unknown>(kit)
    .filter(isFactory)
    .map((factory) => [factory.definition.name, factory]),
);
