import type { TextProps } from 'claude-code';
import { themes } from '../../core/src/look/themes';
import { formatFor } from '../../core/src/text/format';
import { LINE_WORDS, wordsOver } from '../../core/src/text/words';
import { hexOf } from '../../segment-context-bar/src/portable/colors';
import { UNICODE_GLYPHS } from '../../segment-context-bar/src/portable/glyphs';
import { DEFAULT_LIMITS, type Piece } from '../../segment-context-bar/src/portable/pen';
import type { ReportPen } from '../../segment-context-bar/src/portable/report';
import { REPORT_NAME, REPORT_WORDS } from '../../segment-context-bar/src/portable/words';

/** A mod has no packages, and so not the line's ruler. The host cuts a row that rarer wide text overfills. */
const WIDE = /[\p{sc=Han}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/gu;

function measure(text: string): number {
  return [...text].length + (text.match(WIDE)?.length ?? 0);
}

function truncate(text: string, cells: number): string {
  if (measure(text) <= cells) return text;
  const kept = [...text].slice(0, cells);
  while (kept.length > 0 && measure(kept.join('')) >= cells) kept.pop();
  return `${kept.join('')}…`;
}

/** `templates` are the phrases of the user's config, by name. */
export function penFor(templates: Readonly<Record<string, unknown>> | null, now: number): ReportPen {
  const format = formatFor(wordsOver(LINE_WORDS, templates?.line));
  return {
    ...DEFAULT_LIMITS,
    glyphs: UNICODE_GLYPHS,
    words: wordsOver(REPORT_WORDS, templates?.[REPORT_NAME]),
    measure,
    truncate,
    count: format.count,
    since: (at) => format.duration(now - at, { smallest: 'minute' }),
  };
}

/** The keys of the host's theme, so that the band follows the user's choice of it. */
const TONES = { text: 'text', muted: 'inactive', ok: 'success', warning: 'warning', danger: 'error' };

export function styleOf(piece: Piece): TextProps {
  if ('tone' in piece) return { color: TONES[piece.tone], bold: piece.bold === true };
  const { color, isSolid } = piece.swatch;
  if (color === null && !isSolid) return { color: TONES.muted };
  const hex = hexOf(color, themes.default);
  return isSolid ? { color: hex, backgroundColor: hex } : { color: hex };
}
