import type { RowStyle } from '../look/styles';
import { isVisible, type Pieces, textOf } from '../text/pieces';
import { type Cell, cutToFit, type Page, widthOf } from './cell';
import { layOutRow } from './row';

/** The rows of a segment that draws its own. The first carries the label, the icon and the stale mark. */
function ownRows(cell: Cell, page: Page): Pieces[] {
  const { label, icon, staleMark } = cell.drawing;
  const prefix = widthOf(label, page) * 4 <= page.width ? [...label, ...icon] : icon;
  const indent = widthOf(prefix, page);
  const taken = indent + widthOf(staleMark, page);
  const drawing = taken > 0 ? cell.redraw(Math.max(1, page.width - taken)) : cell.drawing;
  const texts = drawing?.shape.texts ?? [];
  const rows = (drawing?.shape.kind === 'rows' ? texts : texts.slice(-1)).map((text, index) =>
    index === 0
      ? cutToFit([...prefix, ...text], staleMark, page.limit, page)
      : cutToFit([{ text: ' '.repeat(indent) }, ...text], [], page.limit, page),
  );
  cell.onPlaced(rows.map(textOf).join('\n'));
  return rows;
}

/** The rows of one line of a config: one that its segments share, and those that any of them draws alone. */
export function layOutLine(cells: readonly Cell[], style: RowStyle, page: Page, isFirst: boolean): Pieces[] {
  const sharing = cells.filter((cell) => cell.drawing.shape.kind !== 'rows');
  return cells
    .flatMap((cell) => {
      if (cell.drawing.shape.kind === 'rows') return ownRows(cell, page);
      return cell === sharing[0] ? [layOutRow(sharing, style, page, isFirst)] : [];
    })
    .filter(isVisible);
}
