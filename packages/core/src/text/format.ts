import type { Format } from '../api/view';
import type { Words } from '../languages/en';
import { memoize } from './memoize';

const UNKNOWN = '?';

// Each takes 10 to 30 ms to make, so it is made at its first use.
let compact: Intl.NumberFormat | undefined;
let timeOfDay: Intl.DateTimeFormat | undefined;

const count = /* @__PURE__ */ memoize((value: number): string => {
  compact ??= new Intl.NumberFormat('en', { notation: 'compact' });
  return Number.isFinite(value) ? compact.format(Math.round(value) || 0).replace('K', 'k') : UNKNOWN;
});

export function usd(value: number): string {
  if (!Number.isFinite(value)) return UNKNOWN;
  if (value < 0) return `-${usd(-value)}`;
  if (value > 0 && value < 0.005) return '<$0.01';
  return `$${value.toFixed(value < 99.995 ? 2 : 0)}`;
}

function clock(epochMs: number): string {
  timeOfDay ??= new Intl.DateTimeFormat('en', { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
  const date = new Date(epochMs);
  return Number.isNaN(date.getTime()) ? UNKNOWN : timeOfDay.format(date);
}

/** Node 20 has no `Intl.DurationFormat`. */
export function durationIn(words: Words): Format['duration'] {
  const { day, hour, minute, second } = words.time.units;
  const pair = (large: number, largeUnit: string, small: number, smallUnit: string): string =>
    small > 0 ? `${large}${largeUnit} ${small}${smallUnit}` : `${large}${largeUnit}`;
  return (ms, options) => {
    if (!Number.isFinite(ms)) return UNKNOWN;
    const seconds = Math.max(0, Math.floor(ms / 1000));
    const minutes = Math.floor(seconds / 60);
    const hours = Math.floor(minutes / 60);
    if (hours >= 24) return pair(Math.floor(hours / 24), day, hours % 24, hour);
    if (hours > 0) return pair(hours, hour, minutes % 60, minute);
    if (options?.smallest === 'minute') return `${minutes || '<1'}${minute}`;
    return minutes > 0 ? pair(minutes, minute, seconds % 60, second) : `${seconds}${second}`;
  };
}

/** The mod imports this too, so it uses nothing of Node's. */
export function formatFor(words: Words): Format {
  return { count, usd, clock, duration: durationIn(words) };
}
