import type { PartId } from './figures';
import type { Glyphs } from './glyphs';
import type { Words } from './words';

/** The paint of a stretch of the bar. */
export interface Swatch {
  /** The key under which the user may have chosen a colour for it. */
  part: PartId | null;
  /** As `colorOf` gives it. `null` is grey. */
  color: number | null;
  /** Whether to paint the background too, which hides the pattern. */
  isSolid: boolean;
}

/** A run of text, with what it means. Whoever paints it picks the colours. */
export type Piece =
  | { text: string; tone: 'text' | 'muted' | 'ok' | 'warning' | 'danger'; bold?: boolean }
  | { text: string; swatch: Swatch };

export type Limits = { minWidth: number; warningAt: number; dangerAt: number };

export const DEFAULT_LIMITS: Limits = { minWidth: 20, warningAt: 70, dangerAt: 90 };

/** All that the layout needs from the place where it is drawn. */
export interface Pen extends Limits {
  glyphs: Glyphs;
  words: Words;
  /** The cells that a text takes on screen. */
  measure(text: string): number;
  /** The text, cut with an ellipsis if it is wider than `cells`. */
  truncate(text: string, cells: number): string;
  /** Writes a number of tokens, such as `48k`. */
  count(tokens: number): string;
}

export function plain(text: string): Piece {
  return { text, tone: 'text' };
}

export function muted(text: string): Piece {
  return { text, tone: 'muted' };
}

export function widthOf(pieces: readonly Piece[], pen: Pen): number {
  return pen.measure(pieces.reduce((text, piece) => text + piece.text, ''));
}

/** Exactly `cells` cells of a glyph. A blank makes up what a wide glyph cannot fill. */
export function repeatTo(glyph: string, cells: number, pen: Pen): string {
  const glyphCells = Math.max(1, pen.measure(glyph));
  return glyph.repeat(Math.floor(cells / glyphCells)) + ' '.repeat(cells % glyphCells);
}

export function estimateMark(isEstimate: boolean): string {
  return isEstimate ? '~' : '';
}
