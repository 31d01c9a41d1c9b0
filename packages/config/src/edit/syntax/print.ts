import { reindent } from './text';
import type { Source, Value } from './tree';

const YAML_WORDS = /^(true|false|null|yes|no|on|off|y|n)$/i;

function isList(value: Value | undefined): value is readonly Value[] {
  return Array.isArray(value);
}

function printString({ text, format }: Source, value: string): string {
  const quoted = JSON.stringify(value);
  if (format === 'yaml')
    return /^[a-z][\w./-]*( [\w./-]+)*$/i.test(value) && !YAML_WORDS.test(value) ? value : quoted;
  const prefersDouble = format === 'json' || /(?:from |require\(|: )(['"])/.exec(text)?.[1] === '"';
  return prefersDouble || /['"]/.test(value) ? quoted : `'${quoted.slice(1, -1)}'`;
}

/** A value on one line, in the file's language and with its kind of quotes. */
export function print(source: Source, value: Value): string {
  if (typeof value === 'string') return printString(source, value);
  if (value === null || typeof value !== 'object') return String(value);
  if (isList(value)) return `[${value.map((item) => print(source, item)).join(', ')}]`;
  const entries = Object.entries(value).map(([key, item]) => printEntry(source, key, item));
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
}

function printKey(source: Source, key: string): string {
  return source.format === 'code' && /^[a-z_$][\w$]*$/i.test(key) ? key : printString(source, key);
}

export function printEntry(source: Source, key: string, value: Value): string {
  return `${printKey(source, key)}: ${print(source, value)}`;
}

/** An entry of a YAML block, in which maps are blocks too. */
export function printBlockEntry(source: Source, key: string, value: Value): string {
  const entries = typeof value === 'object' && value && !isList(value) ? Object.entries(value) : [];
  if (entries.length === 0) return printEntry(source, key, value);
  const lines = entries.map((entry) => `\n${printBlockEntry(source, ...entry)}`);
  return `${printKey(source, key)}:${reindent(lines.join(''), '', '  ')}`;
}
