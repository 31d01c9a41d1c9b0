import { memoize } from './memoize';

/** Each unit, with the largest number that may follow its dot. */
const UNITS = {
  tokens: 6,
  usd: 6,
  percent: 6,
  number: 6,
  bytes: 6,
  duration: -1,
  minutes: -1,
  time: -1,
  bar: 200,
};
export type Unit = keyof typeof UNITS;

function isUnit(name: string): name is Unit {
  return Object.hasOwn(UNITS, name);
}

export interface Placeholder {
  path: string;
  unit: Unit | null;
  /** The number after the unit's dot: decimals, or the cells of a bar. */
  digits: number | null;
}

export interface Template {
  parts: readonly (string | Placeholder)[];
  placeholders: readonly Placeholder[];
  /** What could not be read. It stays in `parts` as it was written. */
  problems: readonly string[];
}

const TOKEN = /\{\{|\}\}|\{[^{}]*\}|[{}]|[^{}]+/g;
const UNIT = /^([a-z]+)(?:\.(\d+))?$/;

function readToken(token: string, report: (problem: string) => void): string | Placeholder {
  if (token === '{{' || token === '}}') return token.slice(1);
  if (token === '{' || token === '}') {
    report(`has a lone "${token}". Write "${token}${token}" for a brace.`);
    return token;
  }
  if (!token.startsWith('{')) return token;
  const [path = '', ...rest] = token
    .slice(1, -1)
    .split(':')
    .map((part) => part.trim());
  if (rest.length === 0) return { path, unit: null, digits: null };
  const [, unit = '', number] = UNIT.exec(rest.join(':').toLowerCase()) ?? [];
  const digits = number === undefined ? null : Number(number);
  if (isUnit(unit) && (digits === null || digits <= UNITS[unit])) return { path, unit, digits };
  if (!isUnit(unit))
    report(`has an unknown unit in "${token}". Use one of: ${Object.keys(UNITS).join(', ')}.`);
  else
    report(
      `has "${token}", but ${unit} takes ${UNITS[unit] < 0 ? 'no number' : `a number up to ${UNITS[unit]}`}.`,
    );
  return token;
}

/** Reads text with `{path}` and `{path:unit}` in it. */
export const parseTemplate = memoize((source: string): Template => {
  const problems: string[] = [];
  const parts = (source.match(TOKEN) ?? []).map((token) =>
    readToken(token, (problem) => problems.push(problem)),
  );
  return { parts, placeholders: parts.filter((part) => typeof part !== 'string'), problems };
});
