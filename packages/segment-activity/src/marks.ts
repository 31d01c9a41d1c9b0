import type { Job, Text, View } from '@statusline-kit/core';

const MARKS = {
  running: { role: 'accent', unicode: '◐', ascii: '*' },
  done: { role: 'ok', unicode: '✓', ascii: '+' },
  failed: { role: 'danger', unicode: '✗', ascii: '!' },
  stopped: { role: 'muted', unicode: '■', ascii: '-' },
  unknown: { role: 'muted', unicode: '?', ascii: '?' },
} as const;

export function mark(progress: Job['state'], { glyph }: Pick<View, 'glyph'>): Text {
  const { role, ...glyphs } = MARKS[progress];
  return { text: `${glyph<string>(glyphs)} `, role };
}

/** A space and the time between two moments, or nothing when the start is unknown or under a second ago. */
export function elapsed(from: number | null, to: number, { format }: Pick<View, 'format'>): Text {
  return from !== null && to - from >= 1000 && { text: ` ${format.duration(to - from)}`, role: 'muted' };
}

/** The first `max` items, and a count of the rest. */
export function firstOf<Item>(items: readonly Item[], max: number, draw: (item: Item) => Text): Text[] {
  const shown = items.slice(0, max).map(draw);
  return items.length > max ? [...shown, { text: `+${items.length - max}`, role: 'muted' }] : shown;
}

/** Two spaces between parts, so that they read as one segment beside the row's own separators. */
export function spaced(parts: readonly Text[]): Text {
  return parts.filter(Boolean).map((part, index) => [index > 0 && '  ', part]);
}
