import { drawBar, visibleStretches } from './bar';
import type { Figures } from './figures';
import { drawHeaders, isCompactionDue } from './header';
import { drawNames } from './legend';
import { estimateMark, type Pen, type Piece, plain, widthOf } from './pen';
import { MAX_NAMED, usesOf } from './stretches';

/** Of a row that has the names in it too. */
const BAR_SHARE = 0.33;
const FIGURES_SHARE = 0.35;
const MIN_FIGURES_CELLS = 16;
/** Past these, parts that are not named are one grey stretch. */
const MIN_COLORED = 4;
/** As in `9.8k` and `120k`. */
const USED_CELLS = 4;

/** The longest figures that fit, with no bar. */
export function drawFigures(figures: Figures, width: number, pen: Pen): Piece[] {
  return drawHeaders(figures, pen).find((form) => widthOf(form, pen) <= width) ?? [];
}

/** The names for a bar of `barCells`, where there is a breakdown. */
function namesFor(
  figures: Figures,
  room: { barCells: number; width: number; gap: number },
  pen: Pen,
): Piece[][] {
  if (usesOf(figures, pen).length < 2) return [];
  return drawNames(visibleStretches(figures, room.barCells, pen), room, pen);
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
  const names = hasLegend ? namesFor(figures, { barCells: room, width, gap: 2 }, pen) : [];
  const stretches = visibleStretches(figures, room, pen, names.length || MAX_NAMED);
  const row = [...drawBar(figures, stretches, room, pen), plain(' '), ...header];
  return names.length > 0 ? [row, names.flat()] : [row];
}

/** The cells of each form of the figures, once those that tick have all their digits. */
function steadyWidths(figures: Figures, pen: Pen): number[] {
  const { used, percent, estimated } = figures;
  const grown = {
    ...figures,
    percent: percent === null ? null : 99,
    estimated: { ...estimated, used: false, percent: false },
  };
  const count = (tokens: number): string => pen.count(tokens).padStart(tokens === used ? USED_CELLS : 0);
  return drawHeaders(grown, { ...pen, count }).map((form) => widthOf(form, pen));
}

/** The bar, its figures and the names in one row. Where each starts depends on the width, and not on the figures. */
export function drawWithNames(figures: Figures, width: number, pen: Pen): Piece[] {
  const barCells = Math.max(pen.minWidth, Math.round(width * BAR_SHARE));
  const room = width - barCells - 1;
  const widths = steadyWidths(figures, pen);
  const wanted = isCompactionDue(figures) ? room : Math.max(room * FIGURES_SHARE, MIN_FIGURES_CELLS);
  const form = widths.findIndex((cells) => cells <= Math.min(room, wanted));
  const header = drawHeaders(figures, pen)[form];
  if (!header || widthOf(header, pen) > room || figures.window === null)
    return drawRow(figures, width, pen, false).flat();

  const used = figures.used === null ? null : estimateMark(figures.estimated.used) + pen.count(figures.used);
  const lead = header[0]?.text === used ? Math.max(0, USED_CELLS - used.length) : 0;
  const figuresEnd = lead + widthOf(header, pen);
  const namesAt = Math.max((widths[form] ?? 0) + 2, figuresEnd + 1);
  const names = namesFor(figures, { barCells, width: room - namesAt, gap: 1 }, pen);
  const stretches = visibleStretches(figures, barCells, pen, Math.max(MIN_COLORED, names.length));
  return [
    ...drawBar(figures, stretches, barCells, pen),
    plain(' '.repeat(1 + lead)),
    ...header,
    plain(' '.repeat(names.length > 0 ? namesAt - figuresEnd : 0)),
    ...names.flat(),
  ];
}

/** A short bar with its figures, and ever shorter forms of them, to stand among other segments. */
export function drawInline(figures: Figures, pen: Pen): Piece[][] {
  const headers = drawHeaders(figures, pen);
  if (figures.window === null) return headers;
  const bar = drawBar(figures, visibleStretches(figures, pen.minWidth, pen), pen.minWidth, pen);
  return [...headers.map((header) => [...bar, plain(' '), ...header]), ...headers.slice(-3)];
}
