import { isFields, type Line, type Segment } from '@statusline-kit/core';
import { API_VERSION, type Problem } from '@statusline-kit/core/internal';
import { isFactory } from '../built-ins';
import { needsUpgrade, placeholder } from './runtime';

function isSegment(value: unknown): value is Segment {
  if (!isFields(value) || !isFields(value.definition) || !isFields(value.given)) return false;
  return typeof value.definition.name === 'string' && typeof value.definition.render === 'function';
}

/** What is wrong with one entry of `lines`. */
export interface EntryProblem extends Problem {
  /** It is some other value altogether, as a package with the wrong export gives. */
  isNoSegment?: boolean;
}

/** The name for the error mark of an entry that cannot be drawn, and what is wrong with it. */
function diagnose(entry: unknown, place: string): [name: string, problem: EntryProblem] {
  if (isFactory(entry)) {
    const { name } = entry.definition;
    return [
      name,
      { cause: `${place}: the factory of "${name}" is listed without being called. Add () after it.` },
    ];
  }
  if (isFields(entry) && isFields(entry.definition)) {
    const { name, apiVersion } = entry.definition;
    if (typeof name !== 'string') return ['segment', { cause: `${place}: defineSegment() needs a name.` }];
    if (Number(apiVersion) > API_VERSION)
      return [
        name,
        needsUpgrade(`"${name}" needs a newer segment API (${apiVersion}; this is ${API_VERSION}).`),
      ];
    return [name, { cause: `${place}: "${name}" needs a render function.` }];
  }
  const found = typeof entry === 'string' ? `the text "${entry}"` : `of type ${typeof entry}`;
  const cause = `${place} is ${found}, not a segment. Call a factory, such as model().`;
  return ['segment', { cause, isNoSegment: true }];
}

/** The lines with an error mark in place of each entry that cannot be drawn, which is added to `problems`. */
export function drawableLines(entries: readonly unknown[], problems: EntryProblem[], path = 'lines'): Line[] {
  return entries.map((entry, index): Line => {
    if (!entry) return null;
    if (Array.isArray(entry)) return drawableLines(entry, problems, `${path}[${index}]`);
    if (isSegment(entry) && !(Number(entry.definition.apiVersion) > API_VERSION)) return entry;
    const [name, problem] = diagnose(entry, `${path}[${index}]`);
    problems.push(problem);
    return placeholder(name, problem)();
  });
}
