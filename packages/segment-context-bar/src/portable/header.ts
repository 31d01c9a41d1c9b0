import type { Figures } from './figures';
import { estimateMark, muted, type Pen, type Piece, plain } from './pen';

/** The percentage of the window, coloured by how near compaction is. Nothing when it is unknown. */
export function drawBadge({ used, window, compactsAt, percent, estimated }: Figures, pen: Pen): Piece[] {
  if (percent === null) return [];
  const limit = compactsAt ?? window;
  const pressure = used === null || limit === null ? percent : (100 * used) / limit;
  const tone = pressure >= pen.dangerAt ? 'danger' : pressure >= pen.warningAt ? 'warning' : 'ok';
  return [{ text: `${estimateMark(estimated.percent)}${Math.round(percent)}%`, tone, bold: true }];
}

/** `48k of 200k · compacts at 167k` and its shorter forms, longest first. */
export function drawAmounts({ used, window, compactsAt, estimated }: Figures, pen: Pen): Piece[][] {
  const amount = used === null ? muted('?') : plain(estimateMark(estimated.used) + pen.count(used));
  if (window === null) return used === null ? [] : [[amount]];
  const mark = estimateMark(estimated.window);
  const full = [amount, muted(pen.words.of + mark + pen.count(window))];
  const short = [amount, muted(`/${mark}${pen.count(window)}`)];
  if (compactsAt === null) return [full, short];
  const [point, shortPoint] = pen.words.compactsAt(mark + pen.count(compactsAt));
  const { separator } = pen.glyphs;
  return [[...full, muted(separator + point)], [...short, muted(separator + shortPoint)], full, short];
}

/** The amounts and the badge together, longest first, down to the badge alone. */
export function drawHeaders(figures: Figures, pen: Pen): Piece[][] {
  const badge = drawBadge(figures, pen);
  const amounts = drawAmounts(figures, pen);
  if (badge.length === 0) return amounts;
  return [...amounts.map((form) => [...form, muted(pen.glyphs.separator), ...badge]), badge];
}
