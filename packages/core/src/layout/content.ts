import type { Color, Role, Span } from '../api/content';
import { isFields } from '../api/fields';
import type { Fields } from '../api/transcript';
import { isColor } from '../look/color';
import { cleanLink, cleanText } from '../text/clean';
import { isVisible, type Pieces } from '../text/pieces';

/** The most that one `render` may return, over all its forms and rows. */
export const MAX_CHARACTERS = 20_000;
const MAX_ROWS = 40;
const MAX_NESTING = 32;

const UNSTYLED: Fields = {};
const ROLES: readonly unknown[] = ['text', 'accent', 'muted', 'ok', 'warning', 'danger'];

/** What `render` returned, checked and cleaned. `texts` holds only those with something to see. */
export type Shape =
  | { kind: 'forms' | 'rows'; texts: Pieces[] }
  | { kind: 'gap'; texts: Pieces[]; at: number }
  | { kind: 'fill'; texts: Pieces[]; minWidth: number; below: Pieces };

function describe(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (isFields(value))
    return `an object with ${cleanText(Object.keys(value).join(', ').slice(0, 60)) || 'no keys'}`;
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  return typeof value === 'function' ? 'a function' : String(value);
}

function refuse(what: string, advice: string): never {
  throw new TypeError(`render returned ${what}. ${advice}`);
}

function isRole(value: unknown): value is Role {
  return isFields(value)
    ? Number.isInteger(value.series) && Number(value.series) >= 0
    : ROLES.includes(value);
}

function readColor(key: 'color' | 'background', value: unknown): Color | undefined {
  if (!value && value !== 0) return undefined;
  if (isColor(value)) return value;
  refuse(
    `the ${key} ${describe(value)}`,
    "Use a name such as 'cyan', '#rrggbb', a number from 0 to 255, or a role.",
  );
}

/** Every span has every key, in the order of `restyle`, which keeps the rest of the layout fast. */
function readSpan(
  text: string,
  { role, color, background, bold, dim, italic, underline, link }: Fields,
): Span {
  if (role && !isRole(role))
    refuse(`the role ${describe(role)}`, `Use ${ROLES.join(', ')} or { series: 0 }.`);
  return {
    text: cleanText(text),
    link: (typeof link === 'string' && cleanLink(link)) || undefined,
    role: isRole(role) ? role : undefined,
    color: readColor('color', color),
    background: readColor('background', background),
    bold: bold ? true : undefined,
    dim: dim ? true : undefined,
    italic: italic ? true : undefined,
    underline: underline ? true : undefined,
  };
}

function readTexts(values: readonly unknown[]): Pieces[] {
  let allowance = MAX_CHARACTERS;

  function collect(value: unknown, pieces: Span[], depth: number): Span[] {
    const text = isFields(value) ? value.text : value;
    allowance -= typeof text === 'string' ? text.length || 1 : 1;
    if (allowance < 0)
      refuse(`over ${MAX_CHARACTERS} characters`, 'Shorten it, for example with truncate().');
    if (value === null || value === undefined || value === false) return pieces;
    if (Array.isArray(value)) {
      if (depth > MAX_NESTING) refuse(`lists nested over ${MAX_NESTING} deep`, 'Does one contain itself?');
      for (const part of value) collect(part, pieces, depth + 1);
      return pieces;
    }
    if (typeof text !== 'string' && !Number.isFinite(text)) {
      const what =
        isFields(value) && 'text' in value ? `a span whose text is ${describe(text)}` : describe(value);
      refuse(what, 'Return a string, a number, { text, role }, a list of those, or null.');
    }
    const span = readSpan(String(text), isFields(value) ? value : UNSTYLED);
    if (span.text) pieces.push(span);
    return pieces;
  }

  return values.map((value) => collect(value, [], 0)).filter(isVisible);
}

/** Throws, saying what is wrong, unless `content` is one of the kinds of `Content`. */
export function readContent(content: unknown): Shape {
  if (!isFields(content) || 'text' in content) return { kind: 'forms', texts: readTexts([content]) };
  if (content instanceof Promise) {
    content.catch(() => {});
    refuse('a promise', 'Do the waiting in load; render must be synchronous.');
  }
  if (content.gap === true) return { kind: 'gap', texts: [], at: Number(content.at) || 0 };
  if ('fill' in content) {
    const { fill, minWidth } = content;
    if (typeof minWidth !== 'number' || !(minWidth >= 0)) {
      refuse(
        `a fill whose minWidth is ${describe(minWidth)}`,
        'Give the fewest cells that it can be drawn in.',
      );
    }
    return {
      kind: 'fill',
      texts: readTexts([fill]),
      below: readTexts([content.below])[0] ?? [],
      minWidth: Math.min(Math.ceil(minWidth), MAX_CHARACTERS),
    };
  }
  for (const kind of ['forms', 'rows'] as const) {
    if (!(kind in content)) continue;
    const list = content[kind];
    if (!Array.isArray(list)) refuse(`${kind} that are ${describe(list)}`, 'Give a list.');
    if (list.length > MAX_ROWS) refuse(`${list.length} ${kind}`, `The limit is ${MAX_ROWS}.`);
    return { kind, texts: readTexts(list) };
  }
  return { kind: 'forms', texts: readTexts([content]) };
}
