import type { Input } from '@statusline-kit/core';

/** One of the plan's limits. */
export interface LimitWindow {
  /** The host's name for it, such as `five_hour`. */
  id: string;
  percent: number;
  /** Epoch milliseconds. */
  resetsAt: number | null;
  usedUsd: number | null;
  limitUsd: number | null;
}

const HOUR_MS = 3_600_000;
const YEAR_MS = 366 * 24 * HOUR_MS;

const COUNTS: Readonly<Record<string, number>> = {
  one: 1,
  two: 2,
  three: 3,
  four: 4,
  five: 5,
  six: 6,
  seven: 7,
  eight: 8,
  twelve: 12,
  fourteen: 14,
  thirty: 30,
};

/** The host names a window by its length and then its scope, as in `seven_day_opus`. */
function parseId(id: string): { count: number; unit: 'hour' | 'day'; scope: string } | null {
  const [, word = '', unit, scope = ''] = /^([a-z]+|\d+)_(hour|day)s?(_.*)?$/.exec(id) ?? [];
  const count = Number(COUNTS[word] ?? word);
  return count > 0 ? { count, unit: unit === 'hour' ? 'hour' : 'day', scope } : null;
}

export function lengthMs(id: string): number | null {
  const length = parseId(id);
  return length && length.count * (length.unit === 'hour' ? HOUR_MS : 24 * HOUR_MS);
}

/** Without the words of a language, it is the short name that the `windows` option takes. */
export function labelOf(id: string, units = { hour: 'h', day: 'd' }, spend = 'spend'): string {
  if (id === 'spend_limit') return spend;
  const length = parseId(id);
  const scope = (length?.scope ?? id).replaceAll('_', ' ');
  return length ? `${length.count}${units[length.unit]}${scope}` : scope;
}

export function byLength(a: LimitWindow, b: LimitWindow): number {
  return (lengthMs(a.id) ?? YEAR_MS) - (lengthMs(b.id) ?? YEAR_MS);
}

/** The windows that have a figure, shortest first. */
export function windowsOf(limits: Input['rate_limits']): LimitWindow[] {
  return Object.entries(limits)
    .flatMap(
      ([id, { used_percentage, resets_at, used_usd: usedUsd, limit_usd: limitUsd }]): LimitWindow[] => {
        const percent = used_percentage ?? (usedUsd !== null && limitUsd ? (100 * usedUsd) / limitUsd : null);
        const resetsAt = resets_at === null ? null : resets_at * 1000;
        return percent === null ? [] : [{ id, percent, resetsAt, usedUsd, limitUsd }];
      },
    )
    .sort(byLength);
}

/** After the reset, the figure is of a window that is over. The host has no new one until its next request. */
export function isCurrent({ resetsAt }: LimitWindow, now: number): boolean {
  return resetsAt === null || resetsAt > now;
}

/** `null` when the host did not say, or named a time that the window cannot reach. */
export function resetsInMs({ id, resetsAt }: LimitWindow, now: number): number | null {
  return resetsAt === null || resetsAt - now > (lengthMs(id) ?? YEAR_MS) + HOUR_MS ? null : resetsAt - now;
}
