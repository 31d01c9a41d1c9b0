import type { Span } from '../api/content';
import type { Block, Run } from '../look/run';
import { type Pieces, textOf } from '../text/pieces';
import { type Cell, cutToFit, type Page, widthOf } from './cell';
import { type Claim, fit, type Grant } from './fit';

export const MIN_GAP = 2;
/** A style's padding is given up rather than leave less than this for the text. */
const MIN_TEXT_WIDTH = 4;

/** A row whose segments have their final text, before the style has drawn them. */
export interface Plan {
  /** One more than the row has gaps. Some may be empty. */
  runs: Run[];
  /** The cells that it could still take. */
  spare: number;
  /** The rows that fills add beneath, each with the text that it starts under. */
  below: { pieces: Pieces; under: string }[];
}

/** How many blocks and runs the rows above have. Colours and glyphs take turns by these. */
export interface Above {
  blocks: number;
  runs: number;
}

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
    entries.push({
      cell,
      run: gaps,
      priority: cell.priority,
      attach: cell.attach,
      widths,
      labelWidth: widthOf(label, page),
    });
  }
  return { entries, gaps };
}

/** A segment's final pieces, in `stretch` cells more (or fewer) than it was granted. */
function piecesOf(
  { claim, form, hasLabel }: Grant<Entry>,
  stretch: number,
  page: Page,
): { pieces: Pieces; below?: Plan['below'][number] } {
  const { shape, label, icon, staleMark } = claim.cell.drawing;
  const prefix = hasLabel ? [...label, ...icon] : icon;
  const cells = (claim.widths[form] ?? 0) + (hasLabel ? claim.labelWidth : 0) + stretch;
  if (shape.kind !== 'fill') {
    const pieces = [...prefix, ...(shape.texts[form] ?? [])];
    return { pieces: stretch < 0 ? cutToFit(pieces, staleMark, cells, page) : [...pieces, ...staleMark] };
  }
  const room = Math.max(1, shape.minWidth + stretch);
  const redrawn = claim.cell.redraw(room)?.shape;
  const texts = redrawn?.texts ?? [];
  const text = texts.find((candidate) => widthOf(candidate, page) <= room) ?? texts.at(-1);
  if (!text) return { pieces: [] };
  const pieces = cutToFit([...prefix, ...text], staleMark, cells, page);
  const hasBelow = redrawn?.kind === 'fill' && redrawn.below.length > 0;
  return hasBelow ? { pieces, below: { pieces: redrawn.below, under: textOf(text) } } : { pieces };
}

function runsOf(shown: readonly (readonly [Entry, Pieces])[], gaps: number, above: Above): Run[] {
  const runs: Run[] = [];
  let inRow = 0;
  let inFrame = above.runs;
  for (let index = 0; index <= gaps; index++) {
    const blocks: Block[] = [];
    let group: Cell['group'] | undefined;
    for (const [{ cell, run }, pieces] of shown) {
      if (run !== index) continue;
      if (cell.group !== group) {
        group = cell.group;
        blocks.push({ members: [], inRow, inFrame: above.blocks + inRow, display: group.display });
        inRow++;
      }
      const { style, tone, alarm, shape } = cell.drawing;
      blocks
        .at(-1)
        ?.members.push({ pieces, style, tone, alarm, isFill: shape.kind === 'fill', isTight: cell.isTight });
    }
    runs.push({ blocks, facing: index > 0 ? 'left' : 'right', inFrame });
    if (blocks.length > 0) inFrame++;
  }
  return runs;
}

export function drawRun(run: Run, { style, look }: Page): Pieces {
  return run.blocks.length > 0 ? style(run, look) : [];
}

/** Shares a row among its segments. A row too narrow for the style is its one segment's bare text. */
export function planRow(cells: readonly Cell[], page: Page, above: Above): Plan | Pieces {
  const { entries, gaps } = entriesOf(cells, page);
  if (entries.length === 0) return [];
  let trimming = 0;
  const { grants, spare: left } = fit(entries, page.limit, (shown) => {
    const blank = entries.filter((entry) => shown.includes(entry)).map((entry) => [entry, []] as const);
    const runs = runsOf(blank, gaps, above).filter(({ blocks }) => blocks.length > 0);
    trimming = runs.reduce((cells, run) => cells + widthOf(drawRun(run, page), page) + MIN_GAP, -MIN_GAP);
    return trimming;
  });
  const isBare = grants.length === 1 && trimming > 0 && page.limit < trimming + MIN_TEXT_WIDTH;
  const spare = isBare ? left + trimming : left;

  const isFill = ({ claim }: Grant<Entry>): boolean => claim.cell.drawing.shape.kind === 'fill';
  let fills = grants.filter(isFill).length;
  let slack = Math.max(0, spare - (page.limit - page.width));
  const unused = fills > 0 ? 0 : spare;
  const shown: [Entry, Pieces][] = [];
  const beneath: Plan['below'] = [];
  for (const entry of entries) {
    const grant = grants.find(({ claim }) => claim === entry);
    if (!grant) continue;
    const share = isFill(grant) ? Math.floor(slack / fills--) : 0;
    slack -= share;
    const { pieces, below } = piecesOf(grant, Math.min(spare, share), page);
    entry.cell.onPlaced(textOf(pieces) + (below && !isBare ? `\n${textOf(below.pieces)}` : ''));
    if (below) beneath.push(below);
    if (isBare) return pieces;
    if (pieces.length > 0) shown.push([entry, pieces]);
  }
  return { runs: runsOf(shown, gaps, above), spare: unused, below: beneath };
}

/** Draws the runs, with the row's spare cells shared among the gaps between them. */
function spread(runs: readonly Run[], page: Page): Pieces {
  const drawn = runs.map((run) => drawRun(run, page));
  const minimums = drawn.map((run, index): number =>
    run.length > 0 && drawn.slice(0, index).some((earlier) => earlier.length > 0) ? MIN_GAP : 0,
  );
  let spare = drawn.reduce(
    (left, run, index) => left - widthOf(run, page) - (minimums[index] ?? 0),
    page.width,
  );
  // A fill that ends up empty changes whose turn each separator has, and the new ones may be wider.
  const overflows = spare < page.width - page.limit;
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
  return overflows ? cutToFit(row, [], page.limit, page) : row;
}

/** The row, and those that its fills add beneath. */
export function drawRows({ runs, below }: Plan, page: Page): Pieces[] {
  const row = spread(runs, page);
  const beneath = below.map(({ pieces, under }) => {
    const text = textOf(row);
    const indent = page.ruler.measure(text.slice(0, Math.max(0, text.indexOf(under))));
    return cutToFit([{ text: ' '.repeat(indent) }, ...pieces], [], page.limit, page);
  });
  return [row, ...beneath];
}
