import { fieldAt, isFields } from '../api/fields';
import type { DataField, SegmentDefinition } from '../api/segment';
import type { Fields } from '../api/transcript';
import type { View } from '../api/view';
import { cleanText } from '../text/clean';
import { isVisible, type Pieces, textOf } from '../text/pieces';
import { type Placeholder, parseTemplate } from '../text/template';
import { writeAmount, writeValue } from '../text/value';
import { toNumber } from './condition';
import { readContent, type Shape } from './content';

type Definition = SegmentDefinition<unknown, unknown>;
type DataView = View<NonNullable<unknown>>;

/** The names that every segment has, unless its data has them too. */
const COMMON_NAMES = ['text', 'value'];
const UNKNOWN: Pieces = [{ text: '?', role: 'muted' }];

function isWithin(path: string, parent: string): boolean {
  return path === parent || path.startsWith(`${parent}.`);
}

/** A listed field, a group of them, or anything inside a field whose own parts are not listed. */
function isListed(path: string, names: readonly string[]): boolean {
  const hasParts = (name: string): boolean => names.some((other) => other !== name && isWithin(other, name));
  return names.some((name) => isWithin(name, path) || (isWithin(path, name) && !hasParts(name)));
}

/** The real names, for a row that may be cut: those that begin like `path` first, and other groups as `files.*`. */
function namesNear(path: string, names: readonly string[]): string {
  const [group = ''] = path.split('.');
  const short = names.map((name) => (isWithin(name, group) ? name : name.replace(/\..*/, '.*')));
  const isNear = (name: string): number => Number(name[0] === path[0]?.toLowerCase());
  return [...new Set([...short, ...COMMON_NAMES])].toSorted((a, b) => isNear(b) - isNear(a)).join(', ');
}

function describedAt({ fields = {} }: Definition, path: string): DataField<NonNullable<unknown>>[] {
  return Object.entries(fields).flatMap(([name, field]) =>
    typeof field !== 'string' && isWithin(path, name) ? [field] : [],
  );
}

/** A display's format and those of its thresholds. A config is set up before it is checked, so it may be anything. */
export function formatsOf(display: unknown): string[] {
  if (!isFields(display)) return [];
  const rules: unknown[] = Array.isArray(display.thresholds) ? display.thresholds : [];
  return [display, ...rules].flatMap((rule) =>
    isFields(rule) && typeof rule.format === 'string' ? rule.format : [],
  );
}

/**
 * What is wrong with a display's formats. The names are those of the segment's `fields`. If it has a `load` and
 * lists none, they are known only from its `data`.
 */
export function formatProblems(display: unknown, { fields, load }: Definition, data?: unknown): string[] {
  const templates = formatsOf(display).map((format) => parseTemplate(format));
  if (templates.length === 0) return [];
  const placeholders = templates.flatMap((template) => template.placeholders);
  const problems = templates.flatMap((template) => template.problems);
  const names = Object.keys(fields ?? (data && typeof data === 'object' ? data : {}));
  const isCheckable = fields || !load || data !== undefined;
  const unknown = isCheckable
    ? placeholders.filter(({ path }) => !COMMON_NAMES.includes(path) && !isListed(path, names))
    : [];
  return [
    ...problems,
    ...unknown.map(({ path }) => `has an unknown name "${path}". Use one of: ${namesNear(path, names)}.`),
  ].map((problem) => `display.format ${problem}`);
}

/** The options that a segment must have for the fields in its formats to be known. */
export function optionsForDisplay(definition: Definition, display: unknown): Fields {
  const placeholders = formatsOf(display).flatMap((format) => parseTemplate(format).placeholders);
  const fields = placeholders.flatMap(({ path }) => describedAt(definition, path));
  return Object.assign({}, ...fields.map(({ needs }) => needs));
}

/** A segment, and what it would draw without a format. */
interface Subject {
  definition: Definition;
  view: DataView;
  own: Shape;
}

function write(
  value: unknown,
  { path, unit, digits }: Placeholder,
  { definition, view, own }: Subject,
): Pieces {
  const field = describedAt(definition, path).at(-1);
  const amount = toNumber(value) * (field?.isFraction && (unit === 'percent' || unit === 'bar') ? 100 : 1);
  const text = unit && Number.isFinite(amount) ? writeAmount(amount, unit, digits, view) : writeValue(value);
  const link = own.texts[0]?.find((span) => span.link)?.link;
  const [pieces = []] = readContent([field?.mark?.(view), text]).texts;
  return link ? pieces.map((span) => ({ ...span, link })) : pieces;
}

/**
 * A segment drawn by a format. Runs the segment's own code, so it may throw.
 *
 * @param isCalledFor A threshold chose the format, so its fixed words show even where the segment has nothing to say.
 */
export function drawFormat(format: string, subject: Subject, isCalledFor: boolean): Shape {
  const { definition, view, own } = subject;
  const { parts, placeholders } = parseTemplate(format);
  if (own.kind === 'gap') return own;
  const isCommon = (path: string): boolean =>
    COMMON_NAMES.includes(path) && !Object.hasOwn(view.data, path) && !definition.fields?.[path];
  const isOwnText = ({ path }: Placeholder): boolean =>
    isCommon(path) && (path === 'text' || !definition.value);

  const known = new Map<Placeholder, Pieces>();
  for (const placeholder of placeholders) {
    if (isOwnText(placeholder)) continue;
    const value = isCommon(placeholder.path)
      ? definition.value?.(view)
      : fieldAt(view.data, placeholder.path);
    if (value !== null && value !== undefined) known.set(placeholder, write(value, placeholder, subject));
  }

  const around = (text: Pieces): Pieces =>
    parts.flatMap((part) => {
      if (typeof part === 'string') return { text: cleanText(part) };
      if (!isOwnText(part)) return known.get(part) ?? UNKNOWN;
      return part.unit && text.length > 0 ? write(textOf(text), part, subject) : text;
    });

  const bare = around([]);
  const hasOwnText = own.texts.length > 0;
  if (!hasOwnText || !placeholders.some(isOwnText)) {
    const isShown = placeholders.length > 0 ? known.size > 0 : hasOwnText || isCalledFor;
    return { kind: 'forms', texts: isShown && isVisible(bare) ? [bare] : [] };
  }
  if (own.kind === 'forms') return { kind: 'forms', texts: own.texts.map(around) };

  // Text that is drawn to the width must leave room for the words around it.
  const taken = view.measure(textOf(bare));
  const narrower = readContent(definition.render({ ...view, width: Math.max(1, view.width - taken) }));
  const texts = narrower.texts.map((text, index) => (index === 0 ? around(text) : text));
  return narrower.kind === 'fill'
    ? { ...narrower, texts, minWidth: narrower.minWidth + taken }
    : { ...narrower, texts };
}
