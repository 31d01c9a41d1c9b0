import type { Span } from '../api/content';
import type { Block, RowStyle } from '../look/styles';
import { type Pieces, textOf } from '../text/pieces';
import { type Cell, cutToFit, type Page, widthOf } from './cell';
import { type Claim, fit, type Grant } from './fit';

const MIN_GAP = 2;
/** A style's padding is given up rather than leave less than this for the text. */
const MIN_TEXT_WIDTH = 4;

interface Entry extends Claim {
  cell: Cell;
  /** How many gaps lie to its left. */
  run: number;
}

function entriesOf(cells: readonly Cell[], page: Page): { entries: Entry[]; gaps: number } {
  const entries: Entry[] = [];
  let gaps = 0;
  for (const cell of cells) {
    const { shape, label, icon, staleMark } = cell.drawing;
    if (shape.kind === 'gap') {
      gaps++;
      continue;
    }
    const extra = widthOf(icon, page) + widthOf(staleMark, page);
    const widths =
      shape.kind === 'fill'
        ? [shape.minWidth + extra]
        : shape.texts.map((text) => widthOf(text, page) + extra);
    entries.push({ cell, run: gaps, priority: cell.priority, widths, labelWidth: widthOf(label, page) });
  }
  return { entries, gaps };
}

/** A segment's final pieces, in `stretch` cells more (or fewer) than it was granted. */
function piecesOf({ claim, form, hasLabel }: Grant<Entry>, stretch: number, page: Page): Pieces {
  const { shape, label, icon, staleMark } = claim.cell.drawing;
  const prefix = hasLabel ? [...label, ...icon] : icon;
  const cells = (claim.widths[form] ?? 0) + (hasLabel ? claim.labelWidth : 0) + stretch;
  if (shape.kind !== 'fill') {
    const pieces = [...prefix, ...(shape.texts[form] ?? [])];
    return stretch < 0 ? cutToFit(pieces, staleMark, cells, page) : [...pieces, ...staleMark];
  }
  const room = Math.max(1, shape.minWidth + stretch);
  const texts = claim.cell.redraw(room)?.shape.texts ?? [];
  const text = texts.find((candidate) => widthOf(candidate, page) <= room) ?? texts.at(-1);
  return text ? cutToFit([...prefix, ...text], staleMark, cells, page) : [];
}

/** Draws the runs with the row's spare cells shared among the gaps between them. */
function spread(runs: readonly Block[][], style: RowStyle, page: Page): Pieces {
  const drawn = runs.map((blocks, index) =>
    blocks.length > 0 ? style.draw(blocks, index > 0 ? 'left' : 'right') : [],
  );
  if (drawn.length === 1) return drawn[0] ?? [];
  const minimums = drawn.map((run, index): number =>
    run.length > 0 && drawn.slice(0, index).some((earlier) => earlier.length > 0) ? MIN_GAP : 0,
  );
  let spare = drawn.reduce(
    (left, run, index) => left - widthOf(run, page) - (minimums[index] ?? 0),
    page.width,
  );
  const row: Span[] = [];
  let blank = 0;
  drawn.forEach((run, index) => {
    const share = index > 0 ? Math.max(0, Math.floor(spare / (drawn.length - index))) : 0;
    spare -= share;
    blank += share + (minimums[index] ?? 0);
    if (run.length === 0) return;
    row.push({ text: ' '.repeat(blank) }, ...run);
    blank = 0;
  });
  return row;
}

/** Lays out the segments that share one row. */
export function layOutRow(cells: readonly Cell[], style: RowStyle, page: Page, isFirstRow: boolean): Pieces {
  const { entries, gaps } = entriesOf(cells, page);
  if (entries.length === 0) return [];
  const around = page.ruler.measure(style.around);
  const between = page.ruler.measure(style.between);
  const isBare = around > 0 && page.limit < around + MIN_TEXT_WIDTH;
  const overhead = (shown: readonly Entry[]): number => {
    if (isBare) return shown.length > 1 ? Number.POSITIVE_INFINITY : 0;
    const runs = new Set(shown.map(({ run }) => run)).size;
    return runs * around + (runs - 1) * MIN_GAP + (shown.length - runs) * between;
  };
  const { grants, spare } = fit(entries, page.limit, overhead);

  const isFill = ({ claim }: Grant<Entry>): boolean => claim.cell.drawing.shape.kind === 'fill';
  let fills = grants.filter(isFill).length;
  let slack = Math.max(0, spare - (page.limit - page.width));
  const runs = Array.from({ length: gaps + 1 }, (): Block[] => []);
  let position = 0;
  for (const entry of entries) {
    const grant = grants.find(({ claim }) => claim === entry);
    if (!grant) continue;
    const share = isFill(grant) ? Math.floor(slack / fills--) : 0;
    slack -= share;
    const pieces = piecesOf(grant, Math.min(spare, share), page);
    entry.cell.onPlaced(textOf(pieces));
    if (isBare) return pieces;
    if (pieces.length === 0) continue;
    const { background } = entry.cell.drawing;
    runs[entry.run]?.push({ pieces, position, isLead: isFirstRow && position === 0, background });
    position++;
  }
  return spread(runs, style, page);
}
