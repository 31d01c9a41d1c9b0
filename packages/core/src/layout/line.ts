import { isVisible, type Pieces, textOf } from '../text/pieces';
import { align } from './align';
import { type Cell, cutToFit, type Page, widthOf } from './cell';
import { type Above, drawRows, type Plan, planRow } from './row';

function isPlan(row: Plan | Pieces): row is Plan {
  return 'runs' in row;
}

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

/**
 * The rows of a config's lines. A line has one row that its segments share, and those that any of them draws
 * alone.
 */
export function layOutLines(lines: readonly (readonly Cell[])[], page: Page, isAligned: boolean): Pieces[] {
  const rows: (Plan | Pieces)[] = [];
  const above: Above = { blocks: 0, runs: 0 };
  for (const cells of lines) {
    const sharing = cells.filter((cell) => cell.drawing.shape.kind !== 'rows');
    for (const cell of cells) {
      if (cell.drawing.shape.kind === 'rows') rows.push(...ownRows(cell, page));
      if (cell !== sharing[0]) continue;
      const row = planRow(sharing, page, above);
      rows.push(row);
      for (const { blocks } of isPlan(row) ? row.runs : []) {
        above.blocks += blocks.length;
        if (blocks.length > 0) above.runs++;
      }
    }
  }
  if (isAligned) align(rows.filter(isPlan), page);
  return rows.flatMap((row) => (isPlan(row) ? drawRows(row, page) : [row])).filter(isVisible);
}
