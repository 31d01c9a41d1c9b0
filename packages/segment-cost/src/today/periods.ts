import type { Context, Store } from '@statusline-kit/core';
import { withArchive } from './archive';
import { startOfDay, startOfMonth, startOfWeek } from './calendar';
import { type Amount, between, missingAt, spendingIn, type Total, totalOf } from './spending';
import { UNSEEN_AT_KEY } from './stored';
import { HOUR_MS, type Tally } from './tally';
import { type Claim, readUnseen, spendingOf, unseenOf } from './unseen';

export type Period = 'day' | 'week' | 'month';

/** All that is slow to read and seldom changes. */
interface Earlier {
  /** One amount for each day before today. */
  days: Amount[];
  /** The claims that reach into today. */
  claims: Claim[];
}

function readEarlier(store: Store, recent: Tally, now: number): Earlier {
  const from = Math.min(startOfWeek(now), startOfMonth(now));
  const today = startOfDay(now);
  const claims = readUnseen(store);
  const isOfToday = ([, , , , at]: Claim): boolean => at >= today;
  const past = claims.filter((claim) => !isOfToday(claim));
  const all = [
    ...spendingIn(withArchive(store, recent, from, now)),
    ...unseenOf(past, recent).map(spendingOf),
  ];
  const days: Amount[] = [];
  for (let at = from; at < today; at = startOfDay(at, 1)) {
    const day = { usd: 0, from: at, at, isMissing: false };
    for (const each of between(all, at, startOfDay(at, 1))) {
      day.usd += each.usd;
      day.from = Math.min(day.from, each.from);
      day.isMissing ||= each.isMissing;
    }
    days.push(day);
  }
  return { days, claims: claims.filter(isOfToday) };
}

/** The totals of the day, the week and the month. With `isBehind`, the ledger could not be written. */
export async function periodTotals(
  { cache, store, now }: Context,
  recent: Tally,
  isBehind: boolean,
): Promise<Record<Period, Total>> {
  const today = startOfDay(now);
  const seen = spendingIn(recent);
  // A new counter can cover an earlier day's claim, and a late reading can add to that day.
  const key = [today, store.get(UNSEEN_AT_KEY), recent.counters.size, totalOf(between(seen, 0, today), 0)];
  const { days, claims } = await cache(JSON.stringify(key), { ttlMs: HOUR_MS }, () =>
    readEarlier(store, recent, now),
  );
  const all = [
    ...days,
    ...between(seen, today, Infinity),
    ...unseenOf(claims, recent).map(spendingOf),
    ...(isBehind ? [missingAt(now)] : []),
  ];
  const since = (start: number): Total => totalOf(between(all, start, startOfDay(now, 1)), start);
  return { day: since(today), week: since(startOfWeek(now)), month: since(startOfMonth(now)) };
}
