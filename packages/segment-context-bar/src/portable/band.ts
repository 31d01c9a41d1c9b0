import { drawBar } from './bar';
import type { Figures } from './figures';
import { drawAmounts, drawBadge } from './header';
import { drawLegend } from './legend';
import { muted, type Pen, type Piece, plain, repeatTo, widthOf } from './pen';
import { drawFigures, drawRow } from './row';
import { MAX_NAMED, stretchesOf, usesOf } from './stretches';

/** The top border, the bar and the bottom border. */
const MIN_ROWS = 3;

/** A border that joins `left` to `right`, in `width` cells. */
function drawBorder(left: Piece[], right: Piece[], width: number, pen: Pen): Piece[] {
  const line = repeatTo(pen.glyphs.horizontal, width - widthOf([...left, ...right], pen), pen);
  return [...left, muted(line), ...right];
}

/** The top border, with the amounts set into its left end and the badge into its right. */
function drawTop(figures: Figures, width: number, pen: Pen): Piece[] {
  const [topLeft, topRight] = pen.glyphs.corners;
  const spaced = (pieces: Piece[]): Piece[] => (pieces.length > 0 ? [plain(' '), ...pieces, plain(' ')] : []);
  const right = [...spaced(drawBadge(figures, pen)), muted(topRight)];
  const left = drawAmounts(figures, pen)
    .map((amounts) => [muted(topLeft), ...spaced(amounts)])
    .find((form) => widthOf([...form, ...right], pen) < width);
  return drawBorder(left ?? [muted(topLeft)], right, width, pen);
}

/**
 * The bordered band, in rows of exactly `width` cells. Short of rows it drops the legend, and then its
 * border. Too narrow for a bar, it is the figures alone.
 */
export function drawBand(figures: Figures, width: number, pen: Pen, maxRows = Infinity): Piece[][] {
  const { vertical, corners } = pen.glyphs;
  const inner = width - 2 * (pen.measure(vertical) + 1);
  if (inner < pen.minWidth || figures.window === null) return [drawFigures(figures, width, pen)];
  if (maxRows < MIN_ROWS) return drawRow(figures, width, pen, maxRows > 1);
  const stretches = stretchesOf(usesOf(figures, pen), MAX_NAMED, pen);
  const legend = drawLegend(figures, stretches, inner, pen);
  const body = [
    drawBar(figures, stretches, inner, pen),
    ...(MIN_ROWS + legend.length <= maxRows ? legend : []),
  ];
  return [
    drawTop(figures, width, pen),
    ...body.map((row) => [
      muted(`${vertical} `),
      ...row,
      muted(`${' '.repeat(inner - widthOf(row, pen))} ${vertical}`),
    ]),
    drawBorder([muted(corners[2])], [muted(corners[3])], width, pen),
  ];
}
