import { drawBar } from './bar';
import type { Figures } from './figures';
import { drawHeaders } from './header';
import { type Pen, type Piece, plain, widthOf } from './pen';

/** The longest figures that fit, with no bar. */
export function drawFigures(figures: Figures, width: number, pen: Pen): Piece[] {
  return drawHeaders(figures, pen).find((form) => widthOf(form, pen) <= width) ?? [];
}

/** One row: the longest figures that leave room for a bar, and the bar in all the rest. */
export function drawRow(figures: Figures, width: number, pen: Pen): Piece[] {
  const roomBeside = (header: Piece[]): number => width - widthOf(header, pen) - 1;
  const header = drawHeaders(figures, pen).find((form) => roomBeside(form) >= pen.minWidth);
  if (!header || figures.window === null) return drawFigures(figures, width, pen);
  return [...drawBar(figures, roomBeside(header), pen), plain(' '), ...header];
}

/** A short bar with its figures, and ever shorter forms of them, to stand among other segments. */
export function drawInline(figures: Figures, pen: Pen): Piece[][] {
  const headers = drawHeaders(figures, pen);
  if (figures.window === null) return headers;
  const bar = drawBar(figures, pen.minWidth, pen);
  return [...headers.map((header) => [...bar, plain(' '), ...header]), ...headers.slice(-3)];
}
