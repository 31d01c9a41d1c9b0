import { isVisible, type Pieces, textOf } from '../text/pieces';
import { align } from './align';
import { type Cell, cutToFit, type Page, widthOf } from './cell';
import { type Above, drawRows, MIN_GAP, type Plan, planRow } from './row';

const MIN_COLUMN = 18;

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
  const rows = (drawing?.shape.kind === 'rows' ? texts.slice(0, cell.maxRows) : texts.slice(-1)).map(
    (text, index) =>
      index === 0
        ? cutToFit([...prefix, ...text], staleMark, page.limit, page)
        : cutToFit([{ text: ' '.repeat(indent) }, ...text], [], page.limit, page),
  );
  cell.onPlaced(rows.map(textOf).join('\n'));
  return rows;
}

/** Some of a row's width, with the segments that share it. */
interface Column {
  cells: readonly Cell[];
  page: Page;
  /** The cell at which it starts. */
  start: number;
}

/** Splits a row at each gap that has a place. Where that would leave a column too little, it is an ordinary gap. */
function columnsOf(cells: readonly Cell[], page: Page): Column[] {
  const columns: Column[] = [];
  const narrowed = (width: number): Page => ({ ...page, limit: width, width });
  let [first, start] = [0, 0];
  for (const [index, { drawing }] of cells.entries()) {
    const place = drawing.shape.kind === 'gap' ? Math.round((page.width * drawing.shape.at) / 100) : 0;
    if (page.limit !== page.width || Math.min(place - start, page.width - place) < MIN_COLUMN) continue;
    columns.push({ cells: cells.slice(first, index), page: narrowed(place - start - MIN_GAP), start });
    [first, start] = [index + 1, place];
  }
  return [
    ...columns,
    { cells: cells.slice(first), page: start > 0 ? narrowed(page.width - start) : page, start },
  ];
}

type Planned = Column & { row: Plan | Pieces };

/** The rows of columns that stand side by side. */
function drawColumns(columns: readonly Planned[]): Pieces[] {
  const rows: Pieces[] = [];
  for (const { row, page, start } of columns) {
    for (const [index, pieces] of (isPlan(row) ? drawRows(row, page) : [row]).entries()) {
      const before = rows[index] ?? [];
      const blank = { text: ' '.repeat(Math.max(0, start - widthOf(before, page))) };
      rows[index] = start > 0 && pieces.length > 0 ? [...before, blank, ...pieces] : [...before, ...pieces];
    }
  }
  return rows;
}

/**
 * The rows of a config's lines. A line has one row that its segments share, and those that any of them draws
 * alone.
 */
export function layOutLines(
  lines: readonly (readonly Cell[])[],
  page: Page,
  { isAligned, maxRows }: { isAligned: boolean; maxRows: number },
): Pieces[] {
  const rows: Planned[][] = [];
  const above: Above = { blocks: 0, runs: 0 };

  function plan(column: Column): Planned {
    const row = planRow(column.cells, column.page, above);
    for (const { blocks } of isPlan(row) ? row.runs : []) {
      above.blocks += blocks.length;
      if (blocks.length > 0) above.runs++;
    }
    return { ...column, row };
  }

  for (const cells of lines) {
    const sharing = cells.filter((cell) => cell.drawing.shape.kind !== 'rows');
    for (const cell of cells) {
      if (cell.drawing.shape.kind === 'rows')
        rows.push(...ownRows(cell, page).map((row) => [{ cells: [cell], page, start: 0, row }]));
      if (cell === sharing[0]) rows.push(columnsOf(sharing, page).map(plan));
    }
  }
  if (isAligned)
    align(
      rows.flatMap(([first]) => (first && isPlan(first.row) ? [first.row] : [])),
      page,
    );
  const drawn = rows.map((columns) => drawColumns(columns).filter(isVisible));
  // What a fill adds beneath itself gets only the rows that no line needs.
  let spare = Math.max(0, maxRows - drawn.filter((own) => own.length > 0).length);
  return drawn.flatMap((own) => {
    const kept = own.slice(0, 1 + spare);
    spare -= Math.max(0, kept.length - 1);
    return kept;
  });
}
