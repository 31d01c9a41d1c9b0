import { type Content, defineSegment, type Span, type Text, type View } from '@statusline-kit/core';
import { contextBar } from './context-bar';
import { markOf, sharedFields } from './fields';
import { toneSchema } from './options';
import { type Figures, percentOf } from './portable/figures';
import { isCompactionDue, toneOf } from './portable/header';
import { DEFAULT_LIMITS, estimateMark, type Limits } from './portable/pen';
import { BAR_WORDS } from './portable/words';

export type ContextOptions = Pick<Limits, 'warningAt' | 'dangerAt'> & {
  show: 'percent' | 'tokens' | 'usable' | 'left';
  cells: number;
};

/** The data of `context`. `null` is unknown. */
export interface ContextData extends Pick<Figures, 'used' | 'window' | 'compactsAt' | 'percent'> {
  /** From 0 to 100, of `compactsAt`. */
  usablePercent: number | null;
  /** The tokens until `compactsAt`. */
  left: number | null;
  /** What `percent` leaves of 100. */
  freePercent: number | null;
  /** What `usablePercent` leaves of 100. */
  leftPercent: number | null;
  /** Which figures are estimates. `window` covers those that follow from `compactsAt`. */
  estimated: { used: boolean; window: boolean; percent: boolean };
}

const WORDS = {
  label: 'context',
  of: BAR_WORDS.of,
  window: BAR_WORDS.window,
  compactionDue: BAR_WORDS.compactionDue,
  ofUsable: ' of usable',
  left: ' left',
};

type ContextView = View<ContextData, ContextOptions, typeof WORDS>;

const { warningAt, dangerAt } = DEFAULT_LIMITS;
const defaults: ContextOptions = { show: 'percent', cells: 0, warningAt, dangerAt };

function summaryOf({ used, window, compactsAt, percent, estimated }: Figures): ContextData {
  const isComparable = used !== null && compactsAt !== null;
  const usablePercent = isComparable ? percentOf(used, compactsAt) : null;
  return {
    used,
    window,
    compactsAt,
    percent,
    usablePercent,
    left: isComparable ? Math.max(0, compactsAt - used) : null,
    freePercent: percent === null ? null : 100 - percent,
    leftPercent: usablePercent === null ? null : 100 - usablePercent,
    estimated: { used: estimated.used, window: estimated.window, percent: estimated.percent },
  };
}

interface Figure {
  figure: string;
  /** What the figure counts, which is dropped last. */
  unit?: string;
  /** Dropped first. */
  detail?: string;
  /** How full the bar is, in percent. */
  fill: number | null;
}

/** The figure that was asked for, or the nearest that is known. */
function figureOf({ data, options: { show }, format, words }: ContextView): Figure | null {
  const { used, window, percent, usablePercent, left, estimated } = data;
  const mark = estimateMark(estimated.used || estimated.window);
  if (show === 'usable' && usablePercent !== null)
    return { figure: `${mark}${usablePercent}%`, unit: words.ofUsable, fill: usablePercent };
  if (show === 'left' && left !== null)
    return { figure: mark + format.count(left), unit: words.left, fill: usablePercent };
  const isOverfull = used !== null && window !== null && used > window;
  if ((show === 'percent' || show === 'usable') && percent !== null && !isOverfull)
    return { figure: `${estimateMark(estimated.percent)}${Math.round(percent)}%`, fill: percent };
  if (used === null) return null;
  return {
    figure: estimateMark(estimated.used) + format.count(used),
    detail: window === null ? undefined : words.of + estimateMark(estimated.window) + format.count(window),
    fill: percent,
  };
}

function render(view: ContextView): Content {
  const { data, options, words } = view;
  const muted = (text?: string): Span | null => (text ? { text, role: 'muted' } : null);
  const name = muted(`${words.label} `);
  const role = toneOf(data, options);
  const barOf = (percent: number): Text => [view.bar(percent / 100, { cells: options.cells, role }), ' '];
  const reading = figureOf(view);
  if (!reading) {
    if (data.window === null) return null;
    const size = muted(words.window(estimateMark(data.estimated.window) + view.format.count(data.window)));
    return { forms: [[name, options.cells > 0 && barOf(0), size], size] };
  }
  const bar = options.cells > 0 && reading.fill !== null && barOf(reading.fill);
  const figure = [{ text: reading.figure, role }, muted(reading.unit)];
  const due: Text = isCompactionDue(data) && { text: ` (${words.compactionDue})`, role: 'danger' };
  return { forms: [[name, bar, figure, muted(reading.detail), due], [bar || name, figure], figure] };
}

/**
 * How full the context window is, as one figure: `context 24%`. The figures are those of `contextBar`.
 *
 * @example
 * context({ show: 'left', cells: 5 })
 */
export const context = defineSegment<ContextData | null, ContextOptions, typeof WORDS>({
  name: 'context',
  description: 'Context window used, in percent or tokens, or tokens left',
  keywords: ['ctx', 'window', 'percent'],
  defaults,
  schema: {
    show: { enum: ['percent', 'tokens', 'usable', 'left'], description: 'The figure to show' },
    cells: { type: 'integer', minimum: 0, maximum: 100, description: 'The width of a bar; 0 for none' },
    ...toneSchema,
  },
  fields: {
    ...sharedFields,
    usablePercent: {
      description: 'The percentage used of the part before compaction',
      mark: markOf('used', 'window'),
    },
    left: { description: 'Tokens until compaction', mark: markOf('used', 'window') },
    freePercent: { description: 'The percentage of the window that is free', mark: markOf('percent') },
    leftPercent: {
      description: 'The percentage left of the part before compaction',
      mark: markOf('used', 'window'),
    },
  },
  priority: 70,
  words: WORDS,
  pure: true,
  async load({ dataOf }) {
    const figures = await dataOf(contextBar);
    return figures && summaryOf(figures);
  },
  render,
  value: ({ data, options }) =>
    ({ percent: data.percent, tokens: data.used, usable: data.usablePercent, left: data.left })[options.show],
});
