/** The time that a session has spent in requests so far, its project's folder and its model. */
export type Detail = [apiMs: number | null, project: string | null, model: string | null];

/**
 * A reading of a running total. The ledger holds totals and not differences, so that a reading that is written
 * twice, late or never changes nothing that the next one does not put right. For a counter that is new, `fromUsd`
 * is where counting starts, and `spentAt` dates the rest. Version 1 has no `detail`.
 */
export type Reading = [
  counter: string,
  at: number,
  usd: number,
  fromUsd: number,
  spentAt: number,
  detail?: Detail,
];

/** A stretch of a running total, when each end of it was seen, and the time in requests at each end. */
export type Stretch = [
  lowUsd: number,
  lowAt: number,
  highUsd: number,
  highAt: number,
  lowApiMs?: number | null,
  highApiMs?: number | null,
];

export type Source = [session: string | null, project: string | null, model: string | null];
export type Cell = [slot: number, usd: number, apiMs: number];

/** What the readings add up to. It knows no days, so windows in different time zones can share it. */
export interface Tally {
  /** The stretch of each running total that has been counted. */
  counters: Map<string, Stretch>;
  /** What each source has spent in each slot, under the source's JSON. */
  spent: Map<string, { source: Source; cells: Map<number, Cell> }>;
  /** Slots on whose day some spending is missing: it was never seen, or was lost to damage. */
  lost: Set<number>;
}

/** Every time zone's midnight falls between two slots. */
export const SLOT_MS = 5 * 60_000;
export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

const SLOTS_PER_HOUR = HOUR_MS / SLOT_MS;
/** A rate over less time than this would be one request's cost, magnified. */
const FEWEST_RATE_SLOTS = 3;
/** The host kills a cancelled run within 1.5 s, so a reading this much later is not merely out of order. */
const OVERLAP_MS = 4000;

export const slotOf = (at: number): number => Math.floor(at / SLOT_MS);

/** A counter is named `session@process`. */
export const sessionOf = (counter: string): string => counter.replace(/@\d*$/, '');

export function emptyTally(): Tally {
  return { counters: new Map(), spent: new Map(), lost: new Set() };
}

export function cellsOf({ spent }: Tally, source: Source): Map<number, Cell> {
  const key = JSON.stringify(source);
  const entry = spent.get(key) ?? { source, cells: new Map() };
  spent.set(key, entry);
  return entry.cells;
}

/** The time in requests between two readings, or none if either lacks it. */
export function apiMsBetween(from?: number | null, to?: number | null): number {
  return typeof from === 'number' && typeof to === 'number' ? Math.max(0, to - from) : 0;
}

/** Adds a reading to the tally, and says whether it was news. */
export function count(tally: Tally, [id, at, usd, fromUsd, spentAt, detail]: Reading): boolean {
  const [apiMs = null, project = null, model = null] = detail ?? [];
  function spend(when: number, moreUsd: number, moreMs: number): void {
    if (moreUsd <= 0) return;
    const cells = cellsOf(tally, [sessionOf(id), project, model]);
    const [slot, soFarUsd, soFarMs] = cells.get(slotOf(when)) ?? [slotOf(when), 0, 0];
    cells.set(slot, [slot, soFarUsd + moreUsd, soFarMs + moreMs]);
  }

  const known = tally.counters.get(id);
  const fromMs = fromUsd === 0 ? 0 : apiMs;
  const [lowUsd, lowAt, highUsd, highAt, lowMs, highMs] = known ?? [fromUsd, at, fromUsd, at, fromMs, fromMs];
  if (!known || usd > highUsd) {
    spend(spentAt, usd - highUsd, apiMsBetween(highMs, apiMs));
    tally.counters.set(id, [lowUsd, lowAt, usd, at, lowMs, apiMs]);
  } else if (usd < lowUsd && at <= lowAt) {
    // The first reading was overtaken by the second.
    spend(lowAt, lowUsd - usd, apiMsBetween(apiMs, lowMs));
    tally.counters.set(id, [usd, at, highUsd, highAt, apiMs, highMs]);
  } else if (usd === 0 && highUsd > 0 && at > highAt + OVERLAP_MS) {
    // Old hosts start a resumed session from zero.
    tally.counters.set(id, [0, at, 0, at, 0, 0]);
  } else {
    return false;
  }
  return true;
}

/** Dollars an hour, over the last hour or since spending began within it. */
export function burnRate({ spent }: Tally, now: number): number {
  let usd = 0;
  let slots = FEWEST_RATE_SLOTS;
  for (const { cells } of spent.values()) {
    for (let age = 0; age < SLOTS_PER_HOUR; age++) {
      const cell = cells.get(slotOf(now) - age);
      if (!cell) continue;
      usd += cell[1];
      slots = Math.max(slots, age + 1);
    }
  }
  return (usd * SLOTS_PER_HOUR) / slots;
}
