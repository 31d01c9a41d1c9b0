import { fieldAt } from '../api/fields';
import type { DataField, SegmentDefinition } from '../api/segment';
import type { Fields } from '../api/transcript';
import type { View } from '../api/view';
import { clean } from '../text/clean';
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

function describedAt({ fields = {} }: Definition, path: string): DataField<NonNullable<unknown>>[] {
  return Object.entries(fields).flatMap(([name, field]) =>
    typeof field !== 'string' && isWithin(path, name) ? [field] : [],
  );
}

/**
 * What is wrong with a `display.format`. The names are those of the segment's `fields`. If it has a `load` and
 * lists none, they are known only from its `data`.
 */
export function formatProblems(format: string, { fields, load }: Definition, data?: unknown): string[] {
  const { placeholders, problems } = parseTemplate(format);
  const names = Object.keys(fields ?? (data && typeof data === 'object' ? data : {}));
  const isCheckable = fields || !load || data !== undefined;
  const unknown = isCheckable
    ? placeholders.filter(({ path }) => !COMMON_NAMES.includes(path) && !isListed(path, names))
    : [];
  const real = [...new Set([...names, ...COMMON_NAMES])].join(', ');
  return [
    ...problems,
    ...unknown.map(({ path }) => `has an unknown name "${path}". Use one of: ${real}.`),
  ].map((problem) => `display.format ${problem}`);
}

/** The options that a segment must have for the fields in its format to be known. */
export function optionsForFormat(definition: Definition, format: unknown): Fields {
  // A config is set up before it is checked, so the format may be anything.
  if (typeof format !== 'string') return {};
  const fields = parseTemplate(format).placeholders.flatMap(({ path }) => describedAt(definition, path));
  return Object.assign({}, ...fields.map(({ needs }) => needs));
}

function write(
  value: unknown,
  { path, unit, decimals }: Placeholder,
  definition: Definition,
  view: DataView,
): Pieces {
  const field = describedAt(definition, path).at(-1);
  const amount = toNumber(value) * (unit === 'percent' && field?.isFraction ? 100 : 1);
  const text =
    unit && Number.isFinite(amount) ? writeAmount(amount, unit, decimals, view.format) : writeValue(value);
  return [{ text: clean((field?.mark?.(view) ?? '') + text) }];
}

/** A segment drawn by its `display.format`. Runs the segment's own code, so it may throw. */
export function drawFormat(format: string, definition: Definition, view: DataView): Shape {
  const { parts, placeholders } = parseTemplate(format);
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
    if (value !== null && value !== undefined)
      known.set(placeholder, write(value, placeholder, definition, view));
  }

  const around = (own: Pieces): Pieces =>
    parts.flatMap((part) => {
      if (typeof part === 'string') return { text: clean(part) };
      if (!isOwnText(part)) return known.get(part) ?? UNKNOWN;
      return part.unit && own.length > 0 ? write(textOf(own), part, definition, view) : own;
    });

  const bare = around([]);
  const withoutOwn: Shape = { kind: 'forms', texts: known.size > 0 && isVisible(bare) ? [bare] : [] };
  if (placeholders.length > 0 && !placeholders.some(isOwnText)) return withoutOwn;

  // Fixed words, and words around the segment's own text, come and go with that text.
  const taken = view.measure(textOf(bare));
  const own = readContent(definition.render({ ...view, width: Math.max(1, view.width - taken) }));
  if (own.kind === 'gap') return own;
  if (own.texts.length === 0) return withoutOwn;
  if (placeholders.length === 0) return { kind: 'forms', texts: [bare].filter(isVisible) };
  const texts = own.texts.map((text, index) => (own.kind === 'rows' && index > 0 ? text : around(text)));
  return own.kind === 'fill' ? { ...own, texts, minWidth: own.minWidth + taken } : { ...own, texts };
}
