import type { Figures } from './figures';
import { estimateMark, muted, type Pen, type Piece, plain, widthOf } from './pen';
import { MAX_NAMED, type Stretch, stretchesOf, type Use, vacanciesOf } from './stretches';

/** Past this, short labels are used: the host shows only so many rows of a status line. */
const MAX_ROWS_OF_FULL_LABELS = 4;

const FULL = 0;
const SHORT = 1;
const GAP = '  ';

/** A share of the window, or of all that is used where that is more. */
export function shareOf(tokens: number, { used, window }: Figures): string {
  const percent = (100 * tokens) / Math.max(window ?? 0, used ?? 0);
  return percent < 1 ? '<1%' : `${Math.round(percent)}%`;
}

function drawEntry(stretch: Stretch, length: typeof FULL | typeof SHORT, pen: Pen): Piece[] {
  const { glyph, swatch, label, tokens, isEstimate } = stretch;
  return [
    { text: glyph, swatch },
    muted(` ${label[length]} `),
    plain(estimateMark(isEstimate) + pen.count(tokens)),
  ];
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

function countThatFit(entries: readonly Piece[][], width: number, pen: Pen): number {
  let room = width + GAP.length;
  for (const [index, entry] of entries.entries()) {
    room -= GAP.length + widthOf(entry, pen);
    if (room < 0) return index;
  }
  return entries.length;
}

/** One row that names as many of the largest uses as fit, and the stretches that it is the key to. */
export function drawNames(
  uses: readonly Use[],
  width: number,
  pen: Pen,
): { row: Piece[]; stretches: Stretch[] } | null {
  const candidates = stretchesOf(uses.slice(0, MAX_NAMED), MAX_NAMED, pen);
  const entries = (listed: Stretch[], length: typeof FULL | typeof SHORT): Piece[][] =>
    listed.map((stretch) => drawEntry(stretch, length, pen));
  const short = entries(candidates, SHORT);
  const count = countThatFit(short, width, pen);
  if (count === 0) return null;
  const stretches = stretchesOf(uses, count, pen);
  const full = entries(stretches.slice(0, count), FULL);
  const names = countThatFit(full, width, pen) === count ? full : short.slice(0, count);
  // The unnamed are counted only where there is room over: their grey explains itself.
  const listed = [...names, ...entries(stretches.slice(count), SHORT)];
  const shown = listed.slice(0, countThatFit(listed, width, pen));
  return { row: shown.flatMap((entry, index) => (index > 0 ? [plain(GAP), ...entry] : entry)), stretches };
}
