import { HOUR_MS } from '../today/tally';
import { HOURS_PER_WEEK, hourOfWeek } from './hours';
import { type LimitWindow, lengthMs, resetsInMs } from './window';

/** Early in a window, one large request would pass for a pace. Either of these makes it a fair sample. */
const TELLING_SHARE_OF_TIME = 0.1;
const TELLING_PERCENT = 25;

/** A stretch of time, and how much each millisecond of it counts. */
type Part = [ms: number, weight: number];

/** The time from `from`, cut at each hour if there are weights. */
function partsOf(from: number, ms: number, hours: readonly number[] | null): Part[] {
  if (!hours) return [[ms, 1]];
  const parts: Part[] = [];
  const start = hourOfWeek(from);
  const end = start + ms / HOUR_MS;
  for (let hour = Math.floor(start); hour < end; hour++)
    parts.push([
      (Math.min(hour + 1, end) - Math.max(hour, start)) * HOUR_MS,
      hours[hour % HOURS_PER_WEEK] ?? 1,
    ]);
  return parts;
}

const weighed = (parts: readonly Part[]): number => parts.reduce((sum, [ms, weight]) => sum + ms * weight, 0);

/**
 * When the limit is reached at the window's average pace so far, if that is before the reset. In a window of a
 * week or more, each hour counts by how much the person usually spends in it.
 */
export function runsOutAt(
  window: LimitWindow,
  now: number,
  usualHours: () => number[] | null,
): number | null {
  const { id, percent } = window;
  const length = lengthMs(id);
  const left = resetsInMs(window, now);
  if (length === null || left === null || left >= length || percent <= 0 || percent >= 100) return null;
  const hours = length >= HOURS_PER_WEEK * HOUR_MS ? usualHours() : null;
  const ahead = partsOf(now, left, hours);
  const elapsed = weighed(partsOf(now + left - length, length - left, hours));
  if (elapsed < (elapsed + weighed(ahead)) * TELLING_SHARE_OF_TIME && percent < TELLING_PERCENT) return null;

  let lasts = (elapsed * (100 - percent)) / percent;
  let at = now;
  for (const [ms, weight] of ahead) {
    if (lasts < ms * weight) return Math.round(at + lasts / weight);
    lasts -= ms * weight;
    at += ms;
  }
  return null;
}
