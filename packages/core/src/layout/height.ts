/** Fits a config's lines to a host that draws only a few rows. */
import type { Pieces } from '../text/pieces';
import type { Cell } from './cell';

type Line = readonly Cell[];

const drawsRows = ({ drawing }: Cell): boolean => drawing.shape.kind === 'rows';
const isGap = ({ drawing }: Cell): boolean => drawing.shape.kind === 'gap';

/** Priorities are set for a segment's own line. */
const lowered = (cell: Cell): Cell => ({ ...cell, priority: cell.priority - 1000 });

/** A fill gets only what the others leave, which for newcomers to its row would be nearly nothing. */
function keepingHalf(cell: Cell, width: number): Cell {
  const { shape } = cell.drawing;
  if (shape.kind !== 'fill') return cell;
  const minWidth = Math.max(shape.minWidth, Math.floor(width / 2));
  return { ...cell, drawing: { ...cell.drawing, shape: { ...shape, minWidth } } };
}

/** One row for all the segments that share, and one for each that draws its own. */
function leastRows(lines: readonly Line[]): number {
  const sharing = lines.filter((line) => line.some((cell) => !drawsRows(cell) && !isGap(cell)));
  return sharing.length + lines.flat().filter(drawsRows).length;
}

/**
 * Segments with rows of their own give up their lower ones. If that is not enough, the last lines join the one above,
 * where their segments are the first to shrink and leave.
 */
export function withinRows(lines: readonly Line[], maxRows: number, width: number): readonly Line[] {
  const joined = [...lines];
  while (joined.length > 1 && leastRows(joined) > maxRows) {
    const [above = [], last = []] = joined.splice(-2);
    joined.push([
      ...above.map((cell) => keepingHalf(cell, width)),
      ...last.filter((cell) => !isGap(cell)).map(lowered),
    ]);
  }
  let spare = Math.max(0, maxRows - leastRows(joined));
  return joined.map((line) =>
    line.map((cell) => {
      if (cell.drawing.shape.kind !== 'rows') return cell;
      const granted = 1 + spare;
      spare = Math.max(0, granted - cell.drawing.shape.texts.length);
      return { ...cell, maxRows: granted };
    }),
  );
}

/** With no row to spare, a notice takes the last. */
export function withNotices(rows: readonly Pieces[], notices: readonly Pieces[], maxRows: number): Pieces[] {
  const shown = notices.slice(0, Math.max(1, maxRows - rows.length));
  return [...rows.slice(0, maxRows - shown.length), ...shown];
}
