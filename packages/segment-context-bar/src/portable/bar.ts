import { apportion } from './amounts';
import type { Figures } from './figures';
import { type Pen, type Piece, repeatTo } from './pen';
import { MAX_NAMED, type Stretch, stretchesOf, usesOf, vacanciesOf } from './stretches';

/** The cells that are filled: the nearest to the true share, but at least one once anything is used. */
function filledCells({ used, window }: Figures, cells: number): number {
  if (!used || !window) return 0;
  return Math.min(cells, Math.max(1, Math.round((cells * used) / window)));
}

/** A bar is counted in its widest glyph. */
function unitOf(stretches: readonly Stretch[], pen: Pen): number {
  return Math.max(1, ...stretches.map(({ glyph }) => pen.measure(glyph)));
}

/** The uses that are large enough for a cell of the bar, as `count` stretches and one for the rest. */
export function visibleStretches(figures: Figures, width: number, pen: Pen, count = MAX_NAMED): Stretch[] {
  const uses = usesOf(figures, pen);
  const unit = unitOf([...stretchesOf(uses, MAX_NAMED, pen), ...vacanciesOf(figures, pen)], pen);
  const cells = apportion(
    uses.map(({ tokens }) => tokens),
    filledCells(figures, Math.floor(width / unit)),
  );
  const visible = uses.filter((_, rank) => cells[rank]);
  return stretchesOf(visible, count, pen).map((stretch, rank) => ({
    ...stretch,
    cells: rank < count ? cells[rank] : cells.slice(rank).reduce((sum, each) => sum + each),
  }));
}

/** The stacked bar, exactly `width` cells wide. A stretch that is too small for a cell is not drawn. */
export function drawBar(figures: Figures, stretches: readonly Stretch[], width: number, pen: Pen): Piece[] {
  // With nothing measured, the compaction point is a detail and often a guess.
  const vacancies = vacanciesOf(figures.used === null ? { ...figures, compactsAt: null } : figures, pen);
  const all = [...stretches, ...vacancies];
  const unit = unitOf(all, pen);
  const total = Math.floor(width / unit);
  const filled = filledCells(figures, total);
  const weights = stretches.map((stretch) => stretch.cells ?? stretch.tokens);
  // By its own share, so that the compaction point stays where it is while the bar fills.
  const bufferShare =
    figures.compactsAt && figures.window && vacancies[1]?.tokens
      ? 1 - figures.compactsAt / figures.window
      : 0;
  const buffer = Math.min(total - filled, Math.round(total * bufferShare));
  const cells = [...apportion(weights, filled), total - filled - buffer, buffer];
  const last = cells.findLastIndex((count) => count > 0);
  return all.flatMap(({ glyph, swatch }, index) => {
    const room = (cells[index] ?? 0) * unit + (index === last ? width % unit : 0);
    return room > 0 ? [{ text: repeatTo(glyph, room, pen), swatch }] : [];
  });
}
