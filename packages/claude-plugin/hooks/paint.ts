import type { TextProps } from 'claude-code';
import { themes } from '../../core/src/look/themes';
import { formatFor } from '../../core/src/text/format';
import { LINE_WORDS } from '../../core/src/text/words';
import { UNICODE_GLYPHS } from '../../segment-context-bar/src/portable/glyphs';
import { DEFAULT_LIMITS, type Pen, type Piece } from '../../segment-context-bar/src/portable/pen';
import type { ReportPen } from '../../segment-context-bar/src/portable/report';
import { BAR_WORDS, REPORT_WORDS } from '../../segment-context-bar/src/portable/words';

const format = formatFor(LINE_WORDS);

export const pen: Pen = {
  ...DEFAULT_LIMITS,
  glyphs: UNICODE_GLYPHS,
  words: BAR_WORDS,
  // The host counts each character of these words and glyphs as one cell, and cuts a row that other text overfills.
  measure: (text) => text.length,
  truncate: (text, cells) =>
    text.length > cells ? `${[...text].slice(0, Math.max(0, cells - 1)).join('')}…` : text,
  count: format.count,
};

export function reportPen(now: number): ReportPen {
  const words = { ...BAR_WORDS, ...REPORT_WORDS };
  return { ...pen, words, since: (at) => format.duration(now - at, { smallest: 'minute' }) };
}

/** The keys of the host's theme, so that the band follows the user's choice of it. */
const TONES = { text: 'text', muted: 'inactive', ok: 'success', warning: 'warning', danger: 'error' };

export function styleOf(piece: Piece): TextProps {
  if ('tone' in piece) return { color: TONES[piece.tone], bold: piece.bold === true };
  const { series, isSolid } = piece.swatch;
  if (!isSolid) return { color: TONES.muted };
  const color = series === null ? themes.default.muted : themes.default.series[series];
  return { color, backgroundColor: color };
}
