import type { SegmentFactory } from '@statusline-kit/core';
import type { Build } from '@statusline-kit/core/internal';
import * as kit from './kit';
import { languages } from './languages';

export function isFactory(value: unknown): value is SegmentFactory {
  return typeof value === 'function' && 'definition' in value;
}

/** Every factory that `statusline-kit` exports, by the name that a data config uses. */
export const builtIns: ReadonlyMap<string, SegmentFactory> = new Map(
  Object.values<unknown>(kit)
    .filter(isFactory)
    .map((factory) => [factory.definition.name, factory]),
);

/** The keys of each built-in that stores anything, in either of its stores. */
const STORED_KEYS: ReadonlyMap<string, RegExp> = new Map([
  ['cache', /^cache-model$/],
  ['context-bar', /^(windows|host|last)$/],
  [
    'eta',
    /^(on-[a-z]+-)?((turns|jobs)-v\d+-.*|(learned|lengths|paces|job-lengths)-v\d+|turn-(model|calls)|kept)$/,
  ],
  ['limits', /^(figures|hours)$/],
  [
    'today',
    /^v\d+-(latest|scanned|lost-before|unseen(-at)?|(log|copy|summary|spent|counters|sessions)-\d+)$/,
  ],
]);

/** What a runner needs to tell the built-ins from a config's own segments. */
export function buildNamed(id: string): Build {
  return {
    id,
    languages,
    isBuiltIn: (definition) => builtIns.get(definition.name)?.definition === definition,
    namesakeKeys({ name, load }) {
      // Some file systems ignore case. A segment that only redraws a built-in's data keeps its store.
      const namesake = name.toLowerCase();
      return builtIns.get(namesake)?.definition.load === load ? undefined : STORED_KEYS.get(namesake);
    },
  };
}
