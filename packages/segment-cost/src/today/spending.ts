/** The one form in which `today` and `statusline usage` add up spending, wherever it was learned. */
import { SLOT_MS, type Tally } from './tally';

export interface Amount {
  usd: number;
  /** It counts at `at`, and was spent at unknown times since `from`. */
  from: number;
  at: number;
  /** Stands for spending whose cost is not known. */
  isMissing: boolean;
}

export interface Spending extends Amount {
  session: string | null;
  project: string | null;
  model: string | null;
  /** The time in requests. */
  apiMs: number;
}

/** With `at-least` some spending is missing. With `about` some of it may be from before the period. */
export type Accuracy = 'exact' | 'at-least' | 'about';

export interface Total {
  usd: number;
  accuracy: Accuracy;
}

/** Drops the noise that adding binary fractions leaves. */
export const toMicrodollar = (usd: number): number => Math.round(usd * 1e6) / 1e6;

export function missingAt(at: number): Spending {
  return { session: null, project: null, model: null, usd: 0, apiMs: 0, from: at, at, isMissing: true };
}

/** The spending that windows have seen. */
export function spendingIn({ spent, lost }: Tally): Spending[] {
  const all = [...lost].map((slot) => missingAt(slot * SLOT_MS));
  for (const { source, cells } of spent.values()) {
    const [session, project, model] = source;
    for (const [slot, usd, apiMs] of cells.values()) {
      const at = slot * SLOT_MS;
      all.push({ session, project, model, usd, apiMs, from: at, at, isMissing: false });
    }
  }
  return all;
}

export function between<Each extends Amount>(all: readonly Each[], from: number, until: number): Each[] {
  return all.filter(({ at }) => at >= from && at < until);
}

/** The total of a period that begins at `start`. */
export function totalOf(amounts: readonly Amount[], start: number): Total {
  const usd = toMicrodollar(amounts.reduce((sum, each) => sum + each.usd, 0));
  if (amounts.some(({ from }) => from < start)) return { usd, accuracy: 'about' };
  return { usd, accuracy: amounts.some(({ isMissing }) => isMissing) ? 'at-least' : 'exact' };
}
