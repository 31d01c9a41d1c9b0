import { drawBar, visibleStretches } from './bar';
import type { Figures } from './figures';
import { drawHeaders } from './header';
import { drawNames } from './legend';
import { type Pen, type Piece, plain, widthOf } from './pen';
import { usesOf } from './stretches';

/** The longest figures that fit, with no bar. */
export function drawFigures(figures: Figures, width: number, pen: Pen): Piece[] {
  return drawHeaders(figures, pen).find((form) => widthOf(form, pen) <= width) ?? [];
}

/**
 * The longest figures that leave room for a bar, and the bar in all the rest of the row. With `hasLegend`, a
 * second row names the largest parts, where there is a breakdown.
 */
export function drawRow(figures: Figures, width: number, pen: Pen, hasLegend: boolean): Piece[][] {
  const roomBeside = (header: Piece[]): number => width - widthOf(header, pen) - 1;
  const header = drawHeaders(figures, pen).find((form) => roomBeside(form) >= pen.minWidth);
  if (!header || figures.window === null) return [drawFigures(figures, width, pen)];
  const room = roomBeside(header);
  const uses = usesOf(figures, pen);
  const names = hasLegend && uses.length > 1 ? drawNames(uses, width, pen) : null;
  const bar = drawBar(figures, names?.stretches ?? visibleStretches(figures, room, pen), room, pen);
  const row = [...bar, plain(' '), ...header];
  return names ? [row, names.row] : [row];
}

/** A short bar with its figures, and ever shorter forms of them, to stand among other segments. */
export function drawInline(figures: Figures, pen: Pen): Piece[][] {
  const headers = drawHeaders(figures, pen);
  if (figures.window === null) return headers;
  const bar = drawBar(figures, visibleStretches(figures, pen.minWidth, pen), pen.minWidth, pen);
  return [...headers.map((header) => [...bar, plain(' '), ...header]), ...headers.slice(-3)];
}
