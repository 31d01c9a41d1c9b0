import type { Span, Style } from '../api/content';
import type { View } from '../api/view';
import type { Look } from '../look/look';
import { restyle } from '../look/restyle';
import type { Member } from '../look/run';
import type { Outcome, Slot } from '../runner/slot';
import { cleanText } from '../text/clean';
import { type Pieces, textOf } from '../text/pieces';
import { cutToFit, type Page, widthOf } from './cell';
import { holds } from './condition';
import { readContent, type Shape } from './content';
import { drawFormat, formatsOf } from './format';

const MAX_NAME_LENGTH = 40;
const UNSTYLED: Span = { text: '' };

/** A segment's content with its `display` applied, before the layout has chosen among its forms. */
export interface Drawing extends Pick<Member, 'style' | 'tone' | 'alarm'> {
  shape: Shape;
  label: Pieces;
  icon: Pieces;
  /** Follows the content, and is kept even when that is cut. */
  staleMark: Pieces;
}

/** The forms that fit, or else the shortest, cut. */
function within(shape: Shape, cells: number, page: Page): Shape {
  const cut = (text: Pieces): Pieces => cutToFit(text, [], cells, page);
  if (shape.kind !== 'forms') return { ...shape, texts: shape.texts.map(cut) };
  const fitting = shape.texts.filter((text) => widthOf(text, page) <= cells);
  return { kind: 'forms', texts: fitting.length > 0 ? fitting : shape.texts.slice(-1).map(cut) };
}

function atLeast(shape: Shape, cells: number, page: Page): Shape {
  if (shape.kind !== 'forms') return shape;
  const padded = (text: Pieces): Pieces => {
    const missing = cells - widthOf(text, page);
    return missing > 0 ? [...text, { text: ' '.repeat(missing) }] : text;
  };
  return { kind: 'forms', texts: shape.texts.map(padded) };
}

/** A count of removed lines is red and no alarm. A segment is one when it has no ordinary text beside its warning. */
function alarmOf(pieces: Pieces): Member['alarm'] {
  let alarm: Member['alarm'] = null;
  for (const { text, role, color } of pieces) {
    if (role === 'muted' || role === 'ok' || text.trim() === '') continue;
    if (color !== undefined || (role !== 'warning' && role !== 'danger')) return null;
    if (alarm !== 'danger') alarm = role;
  }
  return alarm;
}

/** Runs the segment's own code, so it may throw. `null` when there is nothing to show. */
export function drawSegment(
  { slot, status }: Outcome,
  view: View<NonNullable<unknown>>,
  page: Page,
): Drawing | null {
  const { definition, when, display } = slot;
  if (typeof when === 'function' && !when(view)) return null;
  const own = readContent(definition.render(view));
  const isEmpty = ({ kind, texts }: Shape): boolean => texts.length === 0 && kind !== 'gap';
  if (formatsOf(display).length === 0 && isEmpty(own)) return null;

  const mainValue = (): unknown => (definition.value ? definition.value(view) : textOf(own.texts[0] ?? []));
  if (typeof when === 'object' && !holds(when, view.data, mainValue)) return null;

  const threshold = display.thresholds?.findLast((rule) => holds(rule, view.data, mainValue));
  const format = threshold?.format ?? (display.format || undefined);
  const whole =
    format === undefined ? own : drawFormat(format, { definition, view, own }, format === threshold?.format);
  if (isEmpty(whole)) return null;

  const isStale = status === 'stale';
  const layers = [page.look.textStyle, display.style, threshold, isStale && { dim: true }].filter(
    (layer) => !!layer,
  );
  const style = layers.reduce(restyle, UNSTYLED);
  const styled = (pieces: Pieces): Pieces => pieces.map((span) => restyle(span, style));
  const prefix = (text: string | undefined, { role, color }: Style): Pieces =>
    text ? styled([{ text: `${cleanText(text)} `, role, color }]) : [];
  const padded = display.minWidth ? atLeast(whole, display.minWidth, page) : whole;
  const fitted = display.maxWidth ? within(padded, display.maxWidth, page) : padded;
  const shape = layers.length > 0 ? { ...fitted, texts: fitted.texts.map(styled) } : fitted;
  if (shape.kind === 'fill' && layers.length > 0) {
    const offBlock = { ...style, background: undefined };
    shape.below = shape.below.map((span) => restyle(span, offBlock));
  }
  const [longest = []] = shape.texts;
  return {
    shape,
    label: prefix(display.label, { role: 'muted' }),
    icon: prefix(display.icon, longest[0] ?? {}),
    staleMark: isStale ? [{ text: page.words.stale, role: 'muted' }] : [],
    style,
    tone: longest[0] ?? style,
    alarm: alarmOf(longest),
  };
}

export function drawErrorMark(slot: Slot, { glyphs }: Look): Drawing {
  const text = `${glyphs.error} ${cleanText(slot.name.slice(0, MAX_NAME_LENGTH))}`;
  return {
    shape: { kind: 'forms', texts: [[{ text, role: 'danger' }]] },
    label: [],
    icon: [],
    staleMark: [],
    style: {},
    tone: {},
    alarm: 'danger',
  };
}
