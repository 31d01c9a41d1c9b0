import {
  type Content,
  type Context,
  defineSegment,
  type Role,
  type Text,
  type View,
} from '@statusline-kit/core';
import { type Period, periodTotals } from './periods';
import { isReal, noteTotal } from './reading';
import { type Accuracy, toMicrodollar } from './spending';
import { LATEST_KEY } from './stored';
import { burnRate, slotOf } from './tally';

const WORDS = { label: 'today', week: 'week', month: 'month', perHour: (usd: string): string => `${usd}/h` };

export type TodayOptions = {
  budget: number;
  burnRate: boolean;
  week: boolean;
  month: boolean;
};

/** The data of `today`. */
export interface TodayData {
  usd: number;
  usdPerHour: number;
  /** Since Monday, and since the first of the month. */
  weekUsd: number;
  monthUsd: number;
  /** The day's figure is not exact. */
  partial: boolean;
  accuracy: Record<Period, Accuracy>;
}

type TodayView = View<TodayData, TodayOptions>;

const defaults: TodayOptions = { budget: 0, burnRate: true, week: false, month: false };

const WARNING_SHARE = 0.8;

/** Records this window's total, and adds up each period. */
async function reckon(context: Context<TodayOptions>, counts: boolean): Promise<TodayData | null> {
  const { tally, isSaved } = await noteTotal(context, counts);
  const { day, week, month } = await periodTotals(context, tally, isSaved === false);
  if (isSaved === null && day.usd + week.usd + month.usd === 0) return null;
  return {
    usd: day.usd,
    usdPerHour: toMicrodollar(burnRate(tally, context.now)),
    weekUsd: week.usd,
    monthUsd: month.usd,
    partial: day.accuracy !== 'exact',
    accuracy: { day: day.accuracy, week: week.accuracy, month: month.accuracy },
  };
}

/** The ledger is read again when a total or the time slot changes, and every `ttlMs` for a write that was cut short. */
function load(context: Context<TodayOptions>): Promise<TodayData | null> | null {
  const { cache, host, input, now, store, ttlMs } = context;
  // Beside an agent that tells no dollars, those of the others would pass for its own.
  if (host.name !== 'claude' && input.cost.total_cost_usd === null) return null;
  const counts = isReal(context);
  const key = JSON.stringify([
    counts,
    input.session_id,
    input.cost.total_cost_usd,
    slotOf(now),
    store.get(LATEST_KEY),
  ]);
  return cache(key, { ttlMs }, () => reckon(context, counts));
}

function markOf(period: Period, { data, glyph }: TodayView): string {
  const marks = { exact: '', 'at-least': glyph({ unicode: '≥', ascii: '>=' }), about: '~' };
  return marks[data.accuracy[period]];
}

function roleOf(usd: number, budget: number): Role {
  if (budget === 0 || usd < budget * WARNING_SHARE) return 'text';
  return usd < budget ? 'warning' : 'danger';
}

/** The day's cost across all windows, with the burn rate: `today $12.40 $3.10/h`. */
export const today = defineSegment({
  name: 'today',
  description: "The day's cost across all windows, and the burn rate",
  keywords: ['daily', 'money', 'spend', 'burn rate', 'weekly', 'monthly'],
  defaults,
  schema: {
    budget: { type: 'number', minimum: 0, description: 'Dollars a day to measure against; 0 for none.' },
    burnRate: { description: 'Shows the dollars an hour of the last hour.' },
    week: { description: 'Shows the cost since Monday.' },
    month: { description: 'Shows the cost since the first of the month.' },
  },
  fields: {
    usd: { description: "The day's cost", mark: (view): string => markOf('day', view) },
    usdPerHour: 'Dollars an hour, over the last hour',
    weekUsd: { description: 'The cost since Monday', mark: (view): string => markOf('week', view) },
    monthUsd: { description: "The month's cost", mark: (view): string => markOf('month', view) },
    partial: "Whether the day's cost is not exact",
    accuracy: 'For the day, the week and the month: exact, at-least or about',
  },
  priority: 40,
  words: WORDS,
  load,
  value: ({ data }): number => data.usd,
  render(view): Content {
    const { data, options, format, words } = view;
    const muted = (text: string): Text => ({ text, role: 'muted' });
    const spent: Text = [
      muted(`${words.label} `),
      { text: markOf('day', view) + format.usd(data.usd), role: roleOf(data.usd, options.budget) },
    ];
    const budget = options.budget > 0 && muted(`/${format.usd(options.budget)}`);
    const hourly = options.burnRate && data.usdPerHour >= 0.005 && format.usd(data.usdPerHour);
    const rate = hourly && muted(` ${words.perHour(hourly)}`);
    const longer = (period: 'week' | 'month', usd: number): Text =>
      options[period] && [muted(`  ${words[period]} `), markOf(period, view) + format.usd(usd)];
    const [week, month] = [longer('week', data.weekUsd), longer('month', data.monthUsd)];
    return {
      forms: [
        [spent, budget, rate, week, month],
        [spent, budget, week, month],
        [spent, budget, week],
        [spent, budget],
        spent,
      ],
    };
  },
});
