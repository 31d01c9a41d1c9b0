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

/** One row that names as many of the largest uses as fit, and the stretches that it is the key to. */
export function drawNames(
  uses: readonly Use[],
  width: number,
  pen: Pen,
): { row: Piece[]; stretches: Stretch[] } | null {
  for (let count = Math.min(uses.length, MAX_NAMED); count > 0; count--) {
    const stretches = stretchesOf(uses, count, pen);
    // One more name says more than a count of the unnamed, whose grey explains itself.
    for (const listed of [stretches, stretches.slice(0, count)]) {
      for (const length of [FULL, SHORT] as const) {
        const rows = pack(
          listed.map((stretch) => drawEntry(stretch, length, pen)),
          width,
          GAP,
          pen,
        );
        if (rows?.[0] && rows.length === 1) return { row: rows[0], stretches };
      }
    }
  }
  return null;
}
