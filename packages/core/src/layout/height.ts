/** Fits a config's lines to a host that draws only a few rows. */
import type { Pieces } from '../text/pieces';
import type { Cell } from './cell';

type Line = readonly Cell[];

const drawsRows = ({ drawing }: Cell): boolean => drawing.shape.kind === 'rows';
const isGap = ({ drawing }: Cell): boolean => drawing.shape.kind === 'gap';

/** One row for all the segments that share, and one for each that draws its own. */
function leastRows(lines: readonly Line[]): number {
  const sharing = lines.filter((line) => line.some((cell) => !drawsRows(cell) && !isGap(cell)));
  return sharing.length + lines.flat().filter(drawsRows).length;
}

/**
 * Segments with rows of their own give up their lower ones. If that is not enough, the last lines join the one above,
 * where their segments shrink and leave by priority like any others.
 */
export function withinRows(lines: readonly Line[], maxRows: number): readonly Line[] {
  const joined = [...lines];
  while (joined.length > 1 && leastRows(joined) > maxRows) {
    const [above = [], last = []] = joined.splice(-2);
    joined.push([...above, ...last.filter((cell) => !isGap(cell))]);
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
