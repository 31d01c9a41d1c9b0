import { memoize } from './memoize';

export const UNITS = ['tokens', 'usd', 'percent', 'duration', 'number'] as const;
export type Unit = (typeof UNITS)[number];

export interface Placeholder {
  path: string;
  unit: Unit | null;
  decimals: number | null;
}

export interface Template {
  parts: readonly (string | Placeholder)[];
  placeholders: readonly Placeholder[];
  /** What could not be read. It stays in `parts` as it was written. */
  problems: readonly string[];
}

const TOKEN = /\{\{|\}\}|\{[^{}]*\}|[{}]|[^{}]+/g;
const UNIT = /^([a-z]+)(?:\.([0-6]))?$/;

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
  if (rest.length === 0) return { path, unit: null, decimals: null };
  const [, name, decimals] = UNIT.exec(rest.join(':')) ?? [];
  const unit = UNITS.find((known) => known === name);
  if (unit && !(unit === 'duration' && decimals))
    return { path, unit, decimals: decimals ? Number(decimals) : null };
  report(
    `has an unknown unit in "${token}". Use ${UNITS.join(', ')}. All but duration take up to 6 decimals: tokens.1`,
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
