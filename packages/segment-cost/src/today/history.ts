import type { Store } from '@statusline-kit/core';
import { archivedCounters, withArchive } from './archive';
import { startOfDay } from './calendar';
import { openLedger } from './ledger';
import { between, type Spending, spendingIn } from './spending';
import { sessionOf } from './tally';
import { type Claim, saveUnseen, spendingOf, unseenOf } from './unseen';

/** Enough for any month. */
const SAVED_DAYS = 32;

/** All that windows have counted, in the archive too. */
export interface Counters {
  isFollowed(session: string): boolean;
  /** Takes in all that the transcripts claim, and gives the part that no window has counted. */
  takeClaims(claims: readonly Claim[]): Claim[];
}

export function openCounters(store: Store, now: number): Counters {
  const { tally } = openLedger(store, now);
  const archived = archivedCounters(store);
  const sessions = new Set([...tally.counters, ...archived].map(([id]) => sessionOf(id)));
  return {
    isFollowed: (session) => sessions.has(session),
    takeClaims(claims) {
      const unseen = unseenOf(claims, tally, archived);
      const from = startOfDay(now, -SAVED_DAYS);
      const latest = unseen.filter(([, , , , at]) => at >= from);
      saveUnseen(store, latest, now);
      return unseen;
    },
  };
}

/** All the spending from `from` to the end of today. */
export function spendingSince(
  store: Store,
  from: number,
  now: number,
  claims: readonly Claim[] = [],
): Spending[] {
  const { tally } = openLedger(store, now);
  const all = [
    ...spendingIn(withArchive(store, tally, from, now)),
    ...unseenOf(claims, tally).map(spendingOf),
  ];
  return between(all, from, startOfDay(now, 1));
}
