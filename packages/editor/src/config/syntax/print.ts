import { type Dialect, isList, printKey, printValue, type Value } from '@statusline-kit/config/manage';
import { reindent } from './text';
import type { Source } from './tree';

/** The file's language, and its kind of quotes. */
function dialectOf({ text, format }: Source): Dialect {
  return { format, prefersDoubleQuotes: /(?:from |require\(|: )(['"])/.exec(text)?.[1] === '"' };
}

/** A value on one line. */
export function print(source: Source, value: Value): string {
  return printValue(dialectOf(source), value);
}

export function printEntry(source: Source, key: string, value: Value): string {
  return `${printKey(dialectOf(source), key)}: ${print(source, value)}`;
}

/** An entry of a YAML block, in which maps are blocks too. */
export function printBlockEntry(source: Source, key: string, value: Value): string {
  const entries = typeof value === 'object' && value && !isList(value) ? Object.entries(value) : [];
  if (entries.length === 0) return printEntry(source, key, value);
  const lines = entries.map((entry) => `\n${printBlockEntry(source, ...entry)}`);
  return `${printKey(dialectOf(source), key)}:${reindent(lines.join(''), '', '  ')}`;
}
