import { type Content, type Context, defineSegment, type Role, type Text } from '@statusline-kit/core';
import { atLeast } from '../at-least';
import { openLedger } from './ledger';
import { isReal, leavesOutToday, takeReading } from './reading';
import { LATEST_KEY } from './stored';
import { burnRate, slotOf, spentBetween } from './tally';

const WORDS = { label: 'today', week: 'week', month: 'month', perHour: (usd: string): string => `${usd}/h` };

export type TodayOptions = {
  budget: number;
  burnRate: boolean;
};

/** The data of `today`. */
export interface TodayData {
  usd: number;
  usdPerHour: number;
  /** Some spending was not seen, or the ledger was damaged or cannot be written, so the true figure may be higher. */
  partial: boolean;
}

const defaults: TodayOptions = { budget: 0, burnRate: true };

const WARNING_SHARE = 0.8;

/** Drops the noise that adding binary fractions leaves. */
const toMicrodollar = (usd: number): number => Math.round(usd * 1e6) / 1e6;

/** Records this window's total, and adds up the day. */
async function reckon(context: Context<TodayOptions>, counts: boolean): Promise<TodayData | null> {
  const { store, now } = context;
  const dayStart = new Date(now).setHours(0, 0, 0, 0);
  const dayEnd = new Date(now).setHours(24, 0, 0, 0);
  const { tally, record } = openLedger(store, now);
  const reading = counts ? takeReading(context, tally, dayStart) : null;
  const isSaved =
    reading === null || record(reading, await leavesOutToday(reading, context, tally, dayStart));

  const usd = toMicrodollar(spentBetween(tally, dayStart, dayEnd));
  const usdPerHour = toMicrodollar(burnRate(tally, now));
  if (reading === null && usd === 0) return null;
  return { usd, usdPerHour, partial: !isSaved || (tally.lostAt !== null && tally.lostAt >= dayStart) };
}

/** The ledger is read again when a total or the time slot changes, and every `ttlMs` for a write that was cut short. */
function load(context: Context<TodayOptions>): Promise<TodayData | null> {
  const { cache, input, now, store, ttlMs } = context;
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

function roleOf(usd: number, budget: number): Role {
  if (budget === 0 || usd < budget * WARNING_SHARE) return 'text';
  return usd < budget ? 'warning' : 'danger';
}

/** The day's cost across all windows, with the burn rate: `today $12.40 $3.10/h`. */
export const today = defineSegment({
  name: 'today',
  description: "The day's cost across all windows, and the burn rate",
  keywords: ['daily', 'money', 'spend', 'burn rate'],
  defaults,
  schema: {
    budget: { type: 'number', minimum: 0, description: 'Dollars a day to measure against; 0 for none.' },
    burnRate: { description: 'Shows the dollars an hour of the last hour.' },
  },
  fields: {
    usd: { description: "The day's cost", mark: atLeast },
    usdPerHour: 'Dollars an hour, over the last hour',
    partial: 'Whether the true cost may be higher',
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
      { text: atLeast(view) + format.usd(data.usd), role: roleOf(data.usd, options.budget) },
    ];
    const budget = options.budget > 0 && muted(`/${format.usd(options.budget)}`);
    const hourly = options.burnRate && data.usdPerHour >= 0.005 && format.usd(data.usdPerHour);
    const rate = hourly && muted(` ${words.perHour(hourly)}`);
    return { forms: [[spent, budget, rate], [spent, budget], spent] };
  },
});
