import type { Figures } from './figures';
import { estimateMark, type Limits, muted, type Pen, type Piece, plain } from './pen';

/** How near compaction is, or the end of the window where there is no compaction. */
export function toneOf(
  { used, window, compactsAt, percent }: Pick<Figures, 'used' | 'window' | 'compactsAt' | 'percent'>,
  { warningAt, dangerAt }: Pick<Limits, 'warningAt' | 'dangerAt'>,
): 'ok' | 'warning' | 'danger' {
  const limit = compactsAt ?? window;
  const pressure = used === null || limit === null ? (percent ?? 0) : (100 * used) / limit;
  return pressure >= dangerAt ? 'danger' : pressure >= warningAt ? 'warning' : 'ok';
}

export function isCompactionDue({ used, compactsAt }: Pick<Figures, 'used' | 'compactsAt'>): boolean {
  return used !== null && compactsAt !== null && used >= compactsAt;
}

/** The percentage of the window, coloured by how near compaction is. Nothing when it is unknown. */
export function drawBadge(figures: Figures, pen: Pen): Piece[] {
  const { percent, estimated } = figures;
  if (percent === null) return [];
  const tone = toneOf(figures, pen);
  return [{ text: `${estimateMark(estimated.percent)}${Math.round(percent)}%`, tone, bold: true }];
}

/** `48k of 200k · compacts at 167k` and its shorter forms, longest first. */
export function drawAmounts({ used, window, compactsAt, estimated }: Figures, pen: Pen): Piece[][] {
  const mark = estimateMark(estimated.window);
  if (used === null) return window === null ? [] : [[muted(pen.words.window(mark + pen.count(window)))]];
  const amount = plain(estimateMark(estimated.used) + pen.count(used));
  if (window === null) return [[amount]];
  const full = [amount, muted(pen.words.of + mark + pen.count(window))];
  const short = [amount, muted(`/${mark}${pen.count(window)}`)];
  if (compactsAt === null) return [full, short];
  const { separator } = pen.glyphs;
  if (isCompactionDue({ used, compactsAt })) {
    const due: Piece = { text: pen.words.compactionDue, tone: 'danger' };
    return [[...full, muted(separator), due], [...short, muted(separator), due], [due], short];
  }
  const point = mark + pen.count(compactsAt);
  return [
    [...full, muted(separator + pen.words.compactsAt(point))],
    [...short, muted(separator + pen.words.compactsAtInShort(point))],
    full,
    short,
  ];
}

/** The amounts and the badge together, longest first, down to the badge alone. */
export function drawHeaders(figures: Figures, pen: Pen): Piece[][] {
  const badge = drawBadge(figures, pen);
  const amounts = drawAmounts(figures, pen);
  if (badge.length === 0) return amounts;
  return [...amounts.map((form) => [...form, muted(pen.glyphs.separator), ...badge]), badge];
}
