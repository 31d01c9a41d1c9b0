/**
 * A transcript tells of a stretch of its session's running total, and so does each of the ledger's counters.
 * Only what no counter covers is added, so nothing counts twice, in whichever order the two are learned.
 */
import type { Store } from '@statusline-kit/core';
import { type CounterRow, isCounterRow } from './rows';
import type { Spending } from './spending';
import { LATEST_KEY, UNSEEN_AT_KEY, UNSEEN_KEY } from './stored';
import { apiMsBetween, HOUR_MS, type Stretch, sessionOf, type Tally } from './tally';

/** A session, and a stretch of its total. An empty stretch stands for a reply whose cost is not known. */
export type Claim = CounterRow;

/** A reply is in the transcript before its cost reaches the line, which a permission prompt holds back. */
const LAG_MS = HOUR_MS;
/** The same total can be added up in another order. */
const NOISE_USD = 1e-7;

function uncovered([session, ...claimed]: Claim, counted: readonly Stretch[]): Claim[] {
  let [usd, from, endUsd, endAt, apiMs, endApiMs] = claimed;
  if (usd === endUsd) {
    const saw = ([lowUsd, lowAt, , highAt]: Stretch): boolean =>
      (lowUsd === 0 || lowAt <= endAt) && highAt >= endAt - LAG_MS;
    return counted.some(saw) ? [] : [[session, ...claimed]];
  }
  const gaps: Claim[] = [];
  function addGap(toUsd: number, at: number, toApiMs?: number | null): void {
    if (toUsd - usd > NOISE_USD) gaps.push([session, usd, Math.min(from, at), toUsd, at, apiMs, toApiMs]);
  }
  for (const [lowUsd, lowAt, highUsd, highAt, lowMs, highMs] of counted.toSorted((a, b) => a[0] - b[0])) {
    if (lowUsd > endUsd) break;
    addGap(lowUsd, Math.min(lowAt, endAt), lowMs);
    if (highUsd >= usd) [usd, from, apiMs] = [highUsd, highAt, highMs];
  }
  addGap(endUsd, endAt, endApiMs);
  return gaps;
}

/** What is left of the claims when all that the counters have counted is taken out. */
export function unseenOf(
  claims: readonly Claim[],
  { counters }: Tally,
  archived: readonly CounterRow[] = [],
): Claim[] {
  const bySession = new Map<string, Stretch[]>();
  function add(id: string, stretch: Stretch): void {
    bySession.set(sessionOf(id), [...(bySession.get(sessionOf(id)) ?? []), stretch]);
  }
  for (const [id, ...stretch] of archived) add(id, stretch);
  for (const [id, stretch] of counters) add(id, stretch);
  return claims.flatMap((claim) => {
    const counted = bySession.get(claim[0]);
    return counted ? uncovered(claim, counted) : [claim];
  });
}

export function spendingOf([session, lowUsd, from, highUsd, at, lowMs, highMs]: Claim): Spending {
  const usd = highUsd - lowUsd;
  return {
    session,
    project: null,
    model: null,
    usd,
    from,
    at,
    apiMs: apiMsBetween(lowMs, highMs),
    isMissing: usd === 0,
  };
}

export function readUnseen(store: Store): Claim[] {
  const saved = store.get(UNSEEN_KEY);
  return Array.isArray(saved) ? saved.filter(isCounterRow) : [];
}

/** Leaves the claims for `today`, which reads no transcript, and tells it if they have changed. */
export function saveUnseen(store: Store, claims: readonly Claim[], now: number): void {
  if (JSON.stringify(store.get(UNSEEN_KEY) ?? []) === JSON.stringify(claims)) return;
  store.set(UNSEEN_KEY, claims);
  store.set(UNSEEN_AT_KEY, now);
  store.set(LATEST_KEY, now);
}
