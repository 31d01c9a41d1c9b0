// The mod imports this file and `entries.ts`, so they use no package but for its types.
import type { Fields } from '@statusline-kit/core';

const NO_FIELDS: Fields = {};

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isObject(value) ? value : NO_FIELDS;
}

export function stringOf(value: unknown): string | null {
  return typeof value === 'string' && value !== '' ? value : null;
}

/** Models write a task's id as a number as often as a string. */
export function idOf(value: unknown): string | null {
  return typeof value === 'number' ? String(value) : stringOf(value);
}

export function countOf(value: unknown): number | null {
  return typeof value === 'number' && value >= 0 && value <= Number.MAX_SAFE_INTEGER ? value : null;
}

export function timeOf(value: unknown): number | null {
  const time = typeof value === 'string' ? Date.parse(value) : Number.NaN;
  return Number.isNaN(time) ? null : time;
}

/** The fields of a JSON object that the host wrote into a text; none when it is anything else. */
export function fieldsIn(text: string): Fields {
  if (!text.startsWith('{')) return NO_FIELDS;
  try {
    return fieldsOf(JSON.parse(text));
  } catch {
    return NO_FIELDS;
  }
}

/** Message content is either a string or a list of blocks. */
export function blocksOf(content: unknown): Fields[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return Array.isArray(content) ? content.filter(isObject) : [];
}

export function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  return blocksOf(content)
    .flatMap((block) => stringOf(block.text) ?? [])
    .join('\n');
}

/** What stands in the first `<name>` element of a text that the host wrote. */
export function tagOf(text: string, name: string): string | null {
  const opening = text.indexOf(`<${name}>`);
  const closing = opening < 0 ? -1 : text.indexOf(`</${name}>`, opening);
  return closing < 0 ? null : stringOf(text.slice(opening + name.length + 2, closing).trim());
}
