import type { Figures } from './figures';
import { estimateMark, muted, type Pen, type Piece, plain, widthOf } from './pen';
import { MAX_NAMED, type Stretch, vacanciesOf } from './stretches';

/** Past this, short labels are used: the host shows only so many rows of a status line. */
const MAX_ROWS_OF_FULL_LABELS = 4;

const FULL = 0;
const SHORT = 1;
const GAP = '  ';
/** As in `~9.8k` and `~120k`. */
const AMOUNT_CELLS = 5;

/** A share of the window, or of all that is used where that is more. */
export function shareOf(tokens: number, { used, window }: Figures): string {
  const percent = (100 * tokens) / Math.max(window ?? 0, used ?? 0);
  return percent < 1 ? '<1%' : `${Math.round(percent)}%`;
}

/** A full block would run into the row above it. */
export function drawKey({ glyph, swatch }: Stretch, { glyphs: { key } }: Pen): Piece {
  return swatch.isSolid && key
    ? { text: key, swatch: { ...swatch, isSolid: false } }
    : { text: glyph, swatch };
}

export function amountOf({ tokens, isEstimate }: Stretch, pen: Pen): string {
  return estimateMark(isEstimate) + pen.count(tokens);
}

function drawEntry(stretch: Stretch, length: typeof FULL | typeof SHORT, pen: Pen): Piece[] {
  return [drawKey(stretch, pen), muted(` ${stretch.label[length]} `), plain(amountOf(stretch, pen))];
}

/** Fills each row in turn, which gives the fewest rows that keep the order. `null` if an entry is too wide. */
function pack(entries: readonly Piece[][], width: number, gap: string, pen: Pen): Piece[][] | null {
  const rows: Piece[][] = [];
  let room = 0;
  for (const entry of entries) {
    const cells = widthOf(entry, pen);
    if (cells > width) return null;
    if (gap.length + cells <= room) {
      rows.at(-1)?.push(plain(gap), ...entry);
      room -= gap.length + cells;
    } else {
      rows.push([...entry]);
      room = width - cells;
    }
  }
  return rows;
}

/** The tokens and the share of each stretch and of the room that is left, in rows of `width` cells at most. */
export function drawLegend(
  figures: Figures,
  stretches: readonly Stretch[],
  width: number,
  pen: Pen,
): Piece[][] {
  if (figures.used === null) return [];
  const listed = [...stretches, ...vacanciesOf(figures, pen)].filter(({ tokens }) => tokens > 0);
  const entries = (length: typeof FULL | typeof SHORT): Piece[][] =>
    listed.map((stretch) => [
      ...drawEntry(stretch, length, pen),
      muted(` ${shareOf(stretch.tokens, figures)}`),
    ]);
  const full = pack(entries(FULL), width, GAP, pen);
  if (full && full.length <= MAX_ROWS_OF_FULL_LABELS) return full;
  return pack(entries(SHORT), width, ' ', pen) ?? [];
}

/** Names as many of a bar's stretches as fit, largest first. No name moves when an amount gains a digit. */
export function drawNames(
  stretches: readonly Stretch[],
  { width, gap }: { width: number; gap: number },
  pen: Pen,
): Piece[][] {
  const names: Piece[][] = [];
  let [taken, blank] = [0, 0];
  for (const stretch of stretches.slice(0, MAX_NAMED)) {
    const name = [plain(' '.repeat(blank)), ...drawEntry(stretch, SHORT, pen)];
    const spare = Math.max(0, AMOUNT_CELLS - amountOf(stretch, pen).length);
    taken += widthOf(name, pen);
    if (taken + spare > width) break;
    names.push(name);
    blank = spare + gap;
  }
  return names;
}
