import { partsOf } from './bar';
import type { Figures } from './figures';
import { estimateMark, muted, type Pen, type Piece, plain, widthOf } from './pen';

/** Past this, short labels are used: the host shows only so many rows of a status line. */
const MAX_ROWS_OF_FULL_LABELS = 4;

function share(tokens: number, window: number): string {
  const percent = (100 * tokens) / window;
  return percent < 1 ? '<1%' : `${Math.round(percent)}%`;
}

function drawEntries(figures: Figures, labels: 'full' | 'short', pen: Pen): Piece[][] {
  const { used, window, source, estimated } = figures;
  if (window === null) return [];
  return partsOf(figures)
    .filter((part) => part.tokens > 0)
    .map(({ id, tokens }) => {
      const [full, short] = pen.words.labels[id === 'messages' && source === 'total' ? 'used' : id];
      const isEstimate =
        id === 'free_space'
          ? estimated.used || estimated.window
          : id !== 'autocompact_buffer' && estimated.categories;
      return [
        { text: pen.glyphs.parts[id], part: id },
        muted(` ${labels === 'full' ? full : short} `),
        plain(estimateMark(isEstimate) + pen.count(tokens)),
        muted(` ${share(tokens, Math.max(window, used ?? 0))}`),
      ];
    });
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

/** Each part's tokens and share of the window, in rows of `width` cells at most. */
export function drawLegend(figures: Figures, width: number, pen: Pen): Piece[][] {
  const full = pack(drawEntries(figures, 'full', pen), width, '  ', pen);
  if (full && full.length <= MAX_ROWS_OF_FULL_LABELS) return full;
  return pack(drawEntries(figures, 'short', pen), width, ' ', pen) ?? [];
}
