import type { Color, Span, Style } from '../api/content';
import type { View } from '../api/view';
import type { Look } from '../look/look';
import type { Outcome, Slot } from '../runner/slot';
import { clean } from '../text/clean';
import { type Pieces, textOf } from '../text/pieces';
import { holds } from './condition';
import { readContent, type Shape } from './content';

const MAX_NAME_LENGTH = 40;

/** A segment's content with its `display` applied, before the layout has chosen among its forms. */
export interface Drawing {
  shape: Shape;
  label: Pieces;
  icon: Pieces;
  /** Follows the content, and is kept even when that is cut. */
  staleMark: Pieces;
  background: Color | undefined;
}

function restyle(span: Span, { role, color, background, bold, dim, italic, underline }: Style): Span {
  return {
    ...span,
    role: role ?? span.role,
    color: color ?? (role ? undefined : span.color),
    background: background ?? span.background,
    bold: bold ?? span.bold,
    dim: dim ?? span.dim,
    italic: italic ?? span.italic,
    underline: underline ?? span.underline,
  };
}

/** Runs the segment's own code, so it may throw. `null` when there is nothing to show. */
export function drawSegment({ slot, status }: Outcome, view: View<NonNullable<unknown>>): Drawing | null {
  const { definition, when, display } = slot;
  if (typeof when === 'function' && !when(view)) return null;
  const shape = readContent(definition.render(view));
  const [longest] = shape.texts;
  if (!longest && shape.kind !== 'gap') return null;

  const mainValue = (): unknown => (definition.value ? definition.value(view) : textOf(longest ?? []));
  if (typeof when === 'object' && !holds(when, view.data, mainValue)) return null;

  const isStale = status === 'stale';
  const threshold = display.thresholds?.findLast((rule) => holds(rule, view.data, mainValue));
  const layers = [display.style, threshold, isStale && { dim: true }].filter((layer) => !!layer);
  const styled = (pieces: Pieces): Pieces => pieces.map((span) => layers.reduce(restyle, span));
  const prefix = (text: string | undefined, { role, color }: Style): Pieces =>
    text ? styled([{ text: `${clean(text)} `, role, color }]) : [];
  return {
    shape: layers.length > 0 ? { ...shape, texts: shape.texts.map(styled) } : shape,
    label: prefix(display.label, { role: 'muted' }),
    icon: prefix(display.icon, longest?.[0] ?? {}),
    staleMark: isStale ? [{ text: view.localize({ en: ' (old)', ko: ' (이전)' }), role: 'muted' }] : [],
    background: threshold?.background ?? display.style?.background,
  };
}

export function drawErrorMark(slot: Slot, { glyphs }: Look): Drawing {
  const text = `${glyphs.error} ${clean(slot.name.slice(0, MAX_NAME_LENGTH))}`;
  return {
    shape: { kind: 'forms', texts: [[{ text, role: 'danger' }]] },
    label: [],
    icon: [],
    staleMark: [],
    background: undefined,
  };
}
