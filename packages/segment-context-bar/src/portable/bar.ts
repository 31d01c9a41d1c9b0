import type { Figures, PartId } from './figures';
import { muted, type Pen, type Piece, stretch } from './pen';

export interface Part {
  id: PartId;
  tokens: number;
}

/** The whole window from left to right: the categories, the free space, and what is left of the buffer. */
export function partsOf({ used, window, compactsAt, categories }: Figures): Part[] {
  if (used === null || window === null) return [];
  const free = Math.max(0, (compactsAt ?? window) - used);
  return [
    ...categories,
    { id: 'free_space', tokens: free },
    { id: 'autocompact_buffer', tokens: Math.max(0, window - used - free) },
  ];
}

/** The cells of each part. They add up to `total`, and every category has at least one. */
export function allotCells(parts: readonly Part[], total: number): { id: PartId; cells: number }[] {
  const tokensPerCell = parts.reduce((sum, part) => sum + part.tokens, 0) / total;
  const allotted = parts.map(({ id, tokens }) => ({
    id,
    cells: id === 'free_space' || tokens === 0 ? 0 : Math.max(1, Math.round(tokens / tokensPerCell)),
  }));
  let spare = allotted.reduce((left, part) => left - part.cells, total);
  const free = allotted.find(({ id }, index) => id === 'free_space' && parts[index]?.tokens !== 0);
  // Free space takes up the rounding. Where it cannot, the widest part does, since a cell distorts it least.
  while (spare !== 0) {
    const widest = allotted.reduce((best, part) => (part.cells > best.cells ? part : best));
    const change = spare > 0 ? spare : -1;
    (change > 0 && free ? free : widest).cells += change;
    spare -= change;
  }
  return allotted.filter((part) => part.cells > 0);
}

/** The stacked bar, exactly `width` cells wide. Unknown usage is a bare line, unlike an empty window. */
export function drawBar(figures: Figures, width: number, pen: Pen): Piece[] {
  const parts = partsOf(figures);
  if (parts.length === 0) return [muted(stretch(pen.glyphs.horizontal, width, pen))];
  const unit = Math.max(1, ...parts.map(({ id }) => pen.measure(pen.glyphs.parts[id])));
  const allotted = allotCells(parts, Math.floor(width / unit));
  return allotted.map(({ id, cells }, index) => {
    const remainder = index === allotted.length - 1 ? width % unit : 0;
    return { text: stretch(pen.glyphs.parts[id], cells * unit + remainder, pen), part: id };
  });
}
