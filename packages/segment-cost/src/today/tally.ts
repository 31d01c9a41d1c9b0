/**
 * A reading of a running total. The ledger holds totals and not differences, so that a reading that is written
 * twice, late or never changes nothing that the next one does not put right. For a counter that is new, `fromUsd`
 * is where counting starts, and `spentAt` dates the rest.
 */
export type Reading = [counter: string, at: number, usd: number, fromUsd: number, spentAt: number];

/** The stretch of a running total that has been counted, and when each end of it was seen. */
export type Counter = [lowUsd: number, lowAt: number, highUsd: number, highAt: number];

/** What the readings add up to. It knows no days, so windows in different time zones can share it. */
export interface Tally {
  counters: Map<string, Counter>;
  /** Dollars by slot. */
  spent: Map<number, number>;
  /** Some spending from before this time is missing: it was never seen, or was lost to damage. */
  lostAt: number | null;
}

/** Every time zone's midnight falls between two slots. */
const SLOT_MS = 5 * 60_000;

const HOUR_MS = 3_600_000;
const SLOTS_PER_HOUR = HOUR_MS / SLOT_MS;
/** A rate over less time than this would be one request's cost, magnified. */
const FEWEST_RATE_SLOTS = 3;
/** The host kills a cancelled run within 1.5 s, so a reading this much later is not merely out of order. */
const OVERLAP_MS = 4000;
const KEEP_SPENT_MS = 48 * HOUR_MS;
const KEEP_COUNTERS_MS = 7 * 24 * HOUR_MS;

export const slotOf = (at: number): number => Math.floor(at / SLOT_MS);

export function emptyTally(): Tally {
  return { counters: new Map(), spent: new Map(), lostAt: null };
}

function spend({ spent }: Tally, at: number, usd: number): void {
  if (usd > 0) spent.set(slotOf(at), (spent.get(slotOf(at)) ?? 0) + usd);
}

/** Adds a reading to the tally, and says whether it was news. */
export function count(tally: Tally, [id, at, usd, fromUsd, spentAt]: Reading): boolean {
  const known = tally.counters.get(id);
  const [lowUsd, lowAt, highUsd, highAt] = known ?? [fromUsd, at, fromUsd, at];
  if (!known || usd > highUsd) {
    spend(tally, spentAt, usd - highUsd);
    tally.counters.set(id, [lowUsd, lowAt, usd, at]);
  } else if (usd < lowUsd && at <= lowAt) {
    // The first reading was overtaken by the second.
    spend(tally, lowAt, lowUsd - usd);
    tally.counters.set(id, [usd, at, highUsd, highAt]);
  } else if (usd === 0 && highUsd > 0 && at > highAt + OVERLAP_MS) {
    // Old hosts start a resumed session from zero.
    tally.counters.set(id, [0, at, 0, at]);
  } else {
    return false;
  }
  return true;
}

export function spentBetween({ spent }: Tally, from: number, until: number): number {
  let usd = 0;
  for (const [slot, amount] of spent) if (slot >= slotOf(from) && slot < slotOf(until)) usd += amount;
  return usd;
}

/** Dollars an hour, over the last hour or since spending began within it. */
export function burnRate({ spent }: Tally, now: number): number {
  let usd = 0;
  let slots = FEWEST_RATE_SLOTS;
  for (let age = 0; age < SLOTS_PER_HOUR; age++) {
    const amount = spent.get(slotOf(now) - age);
    if (amount === undefined) continue;
    usd += amount;
    slots = Math.max(slots, age + 1);
  }
  return (usd * SLOTS_PER_HOUR) / slots;
}

/** The tally without what can no longer matter, so that it stays small for ever. */
export function pruned({ counters, spent, lostAt }: Tally, now: number): Tally {
  return {
    counters: new Map([...counters].filter(([, [, , , highAt]]) => highAt > now - KEEP_COUNTERS_MS)),
    spent: new Map([...spent].filter(([slot]) => slot > slotOf(now - KEEP_SPENT_MS))),
    lostAt,
  };
}
