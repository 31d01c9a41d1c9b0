import type { Span } from '../api/content';
import type { Ruler } from './ruler';

/** A row's worth of spans whose text is clean. */
export type Pieces = readonly Span[];

export function textOf(pieces: Pieces): string {
  let text = '';
  for (const piece of pieces) text += piece.text;
  return text;
}

export function isVisible(pieces: Pieces): boolean {
  return pieces.some((span) => span.background !== undefined || span.text.trim() !== '');
}

/** The pieces, ended with `ellipsis` if they are wider than `cells`. */
export function cutPieces(pieces: Pieces, cells: number, ruler: Ruler, ellipsis: string): Pieces {
  const whole = textOf(pieces);
  let rest = ruler.truncate(whole, cells, ellipsis);
  if (rest === whole) return pieces;
  const kept: Span[] = [];
  for (const piece of pieces) {
    if (rest === '') break;
    const text = rest.startsWith(piece.text) ? piece.text : rest;
    kept.push({ ...piece, text });
    rest = rest.slice(text.length);
  }
  return kept;
}
