import type { View } from '@statusline-kit/core';

/** The mark before a figure that is only a lower bound. */
export function atLeast({ data, glyph }: View<{ partial: boolean }>): string {
  return data.partial ? glyph({ unicode: '≥', ascii: '>=' }) : '';
}
