import { type Content, defineSegment, type Role, type Text, type View } from '@statusline-kit/core';
import { percentText } from '../percent';
import { figuresOf, type WindowFigures } from './figures';
import { runsOutAt } from './forecast';
import { readHours } from './hours';
import { newestFigures } from './shared';
import { isCurrent, type LimitWindow, labelOf, resetsInMs, windowsOf } from './window';

const WORDS = {
  /** Each follows its number, in a limit's name: `5h`. */
  units: { day: 'd', hour: 'h', minute: 'm', second: 's' },
  spend: 'spend',
  /** Before the time, where there is no glyph for it. */
  resets: 'resets',
  runsOutIn: (time: string): string => `out in ${time}`,
};

export type LimitsOptions = {
  windows: readonly string[];
  cells: number;
  reset: 'countdown' | 'clock' | 'none';
  pace: boolean;
};

interface ForecastWindow extends LimitWindow {
  /** When the pace so far reaches the limit, if that is before the reset. Epoch milliseconds. */
  runsOutAt: number | null;
}

/** The data of `limits`: every window, and at the top the figures of the fullest. */
export interface LimitsData extends WindowFigures {
  windows: ForecastWindow[];
}

type LimitsView = View<LimitsData, LimitsOptions, typeof WORDS>;

/** One window at each level of detail. */
interface Drawn {
  full: Text;
  medium: Text;
  short: Text;
}

const defaults: LimitsOptions = { windows: [], cells: 5, reset: 'countdown', pace: true };

const WARNING_PERCENT = 75;
const DANGER_PERCENT = 90;
const DAY_MS = 86_400_000;

function currentWindows({ data, now }: LimitsView): ForecastWindow[] {
  return data.windows.filter((window) => isCurrent(window, now));
}

function fullestOf(windows: readonly ForecastWindow[]): ForecastWindow | undefined {
  return windows.toSorted((a, b) => b.percent - a.percent)[0];
}

function roleOf(percent: number, isRunningOut: boolean): Role {
  if (percent >= DANGER_PERCENT) return 'danger';
  return percent >= WARNING_PERCENT || isRunningOut ? 'warning' : 'ok';
}

function resetText(window: LimitWindow, { options, now, format, glyph, words }: LimitsView): Text {
  const ms = resetsInMs(window, now);
  if (ms === null || options.reset === 'none') return null;
  const isClock = options.reset === 'clock' && ms < DAY_MS;
  const when = isClock ? format.time(now + ms) : format.duration(ms, { smallest: 'minute' });
  const mark = glyph({ unicode: '↻', ascii: words.resets });
  return { text: ` ${mark} ${when}`, role: 'muted' };
}

/** `isFollowed` keeps room for two digits, so that the second moves no other window. */
function drawWindow(window: ForecastWindow, view: LimitsView, isFollowed: boolean): Drawn {
  const { options, now, format, glyph, words } = view;
  const { id, percent, usedUsd, limitUsd } = window;
  const lastsMs = window.runsOutAt === null ? null : window.runsOutAt - now;
  const lasts = lastsMs !== null && format.duration(lastsMs, { smallest: 'minute' });
  const role = roleOf(percent, lastsMs !== null);

  const label: Text = { text: `${labelOf(id, words.units, words.spend)} `, role: 'muted' };
  const bar = options.cells > 0 && [
    view.bar(Math.min(percent / 100, 1), { cells: options.cells, role }),
    ' ',
  ];
  const used: Text = { text: percentText(percent), role };
  const dollars = usedUsd !== null && limitUsd !== null && ` ${format.usd(usedUsd)}/${format.usd(limitUsd)}`;
  const reset = resetText(window, view);
  const alarm: Text = lasts && { text: ` ${glyph({ unicode: '▲', ascii: '!' })}`, role };
  const forecast: Text = lasts && { text: ` ${words.runsOutIn(lasts)}`, role };
  const room = isFollowed && percentText(percent).length < 3 && ' ';
  return {
    full: [label, bar, used, dollars, reset, alarm, forecast, room],
    medium: [label, used, reset, alarm, room],
    short: [label, used, alarm, room],
  };
}

/** The plan's usage limits, with the time to each reset. It takes no room when the host sends none. */
export const limits = defineSegment({
  name: 'limits',
  description: 'Session and weekly usage limits, with reset timers',
  keywords: ['rate limit', 'quota', 'usage', 'block timer', '5h', '7d', 'weekly', 'plan'],
  defaults,
  schema: {
    windows: { type: 'array', items: { type: 'string' }, description: 'Such as 5h or 7d; none for all.' },
    cells: { type: 'integer', minimum: 0, maximum: 40, description: 'The width of each bar; 0 for none.' },
    reset: { enum: ['countdown', 'clock', 'none'], description: 'How the reset is shown.' },
    pace: { description: 'Warns when the pace so far would reach a limit before it resets.' },
  },
  fields: {
    percent: 'The share used of the fullest window',
    leftPercent: 'The share left of it',
    resetsAt: 'When it resets',
    remainingS: 'Seconds until it resets',
    elapsedS: 'Seconds since it began',
    elapsedPercent: 'The share of its time that has passed',
    remainingPercent: 'The share of its time that remains',
    usedUsd: 'Dollars used of a spend limit',
    leftUsd: 'Dollars left of a spend limit',
    windows: 'Every window, shortest first',
  },
  priority: 60,
  words: WORDS,
  pure: true,
  load(context): LimitsData | null {
    const { input, options } = context;
    const isWanted = ({ id }: LimitWindow): boolean =>
      options.windows.length === 0 || options.windows.some((name) => name === id || name === labelOf(id));
    const wanted = newestFigures(windowsOf(input.rate_limits), context).filter(isWanted);
    if (wanted.length === 0) return null;
    const { now, store } = context;
    const windows = wanted.map((window) => ({
      ...window,
      runsOutAt: options.pace ? runsOutAt(window, now, () => readHours(store)) : null,
    }));
    const fullest = fullestOf(windows.filter((window) => isCurrent(window, now)));
    return fullest ? { ...figuresOf(fullest, now), windows } : null;
  },
  value: ({ data }): number => data.percent,
  render(view): Content {
    const windows = currentWindows(view);
    const fullest = fullestOf(windows);
    if (!fullest) return null;
    const drawn = windows.map((window, at) => drawWindow(window, view, at < windows.length - 1));
    const all = (detail: keyof Drawn): Text => drawn.map((window, at) => [at > 0 && '  ', window[detail]]);
    return { forms: [all('full'), all('medium'), all('short'), drawWindow(fullest, view, false).short] };
  },
});
