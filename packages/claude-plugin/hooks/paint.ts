import type { TextProps } from 'claude-code';
import { themes } from '../../core/src/look/themes';
import { formatFor } from '../../core/src/text/format';
import { CATEGORY_IDS } from '../../segment-context-bar/src/portable/figures';
import { UNICODE_GLYPHS } from '../../segment-context-bar/src/portable/glyphs';
import { DEFAULT_LIMITS, type Pen, type Piece } from '../../segment-context-bar/src/portable/pen';
import { ENGLISH } from '../../segment-context-bar/src/portable/words';

export const pen: Pen = {
  ...DEFAULT_LIMITS,
  glyphs: UNICODE_GLYPHS,
  words: ENGLISH,
  // The band holds only these words and glyphs, and the host counts each of their characters as one cell.
  measure: (text) => text.length,
  count: formatFor('en').count,
};

/** The keys of the host's theme, so that the band follows the user's choice of it. */
const TONES = { text: 'text', muted: 'inactive', ok: 'success', warning: 'warning', danger: 'error' };

export function styleOf(piece: Piece): TextProps {
  if ('tone' in piece) return { color: TONES[piece.tone], bold: piece.bold === true };
  if (piece.part === 'free_space' || piece.part === 'autocompact_buffer') return { color: TONES.muted };
  const color = themes.default.series[CATEGORY_IDS.indexOf(piece.part)];
  return { color, backgroundColor: color };
}
