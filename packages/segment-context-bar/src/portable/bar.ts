import { apportion } from './amounts';
import type { Figures } from './figures';
import { type Pen, type Piece, repeatTo } from './pen';
import { type Stretch, stretchesOf, usesOf, vacanciesOf } from './stretches';

/** The cells that are filled: the nearest to the true share, but at least one once anything is used. */
function filledCells({ used, window }: Figures, cells: number): number {
  if (!used || !window) return 0;
  return Math.min(cells, Math.max(1, Math.round((cells * used) / window)));
}

/** The stretches for a bar that has no legend: whatever would fill half of a cell. */
export function visibleStretches(figures: Figures, width: number, pen: Pen): Stretch[] {
  const uses = usesOf(figures, pen);
  const visible = uses.filter(({ tokens }) => tokens * width * 2 >= (figures.window ?? 0));
  return stretchesOf(uses, Math.max(1, visible.length), pen);
}

/** The stacked bar, exactly `width` cells wide. A stretch that is too small for a cell is not drawn. */
export function drawBar(figures: Figures, stretches: readonly Stretch[], width: number, pen: Pen): Piece[] {
  // With nothing measured, the compaction point is a detail and often a guess.
  const vacancies = vacanciesOf(figures.used === null ? { ...figures, compactsAt: null } : figures, pen);
  const all = [...stretches, ...vacancies];
  const unit = Math.max(1, ...all.map(({ glyph }) => pen.measure(glyph)));
  const total = Math.floor(width / unit);
  const filled = filledCells(figures, total);
  const share = (group: readonly Stretch[], cells: number): number[] =>
    apportion(
      group.map(({ tokens }) => tokens),
      cells,
    );
  const cells = [...share(stretches, filled), ...share(vacancies, total - filled)];
  const last = cells.findLastIndex((count) => count > 0);
  return all.flatMap(({ glyph, swatch }, index) => {
    const room = (cells[index] ?? 0) * unit + (index === last ? width % unit : 0);
    return room > 0 ? [{ text: repeatTo(glyph, room, pen), swatch }] : [];
  });
}
