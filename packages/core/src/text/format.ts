import type { Format } from '../api/view';
import { memoize } from './memoize';
import type { LineWords } from './words';

const UNKNOWN = '?';

const COUNT_UNITS = ['', 'k', 'M', 'B', 'T'];

/** `950`, `1.2k`, `48k`, or with fixed decimals `48.2k`. `Intl` writes the same, and takes longer to start than Node. */
export function count(value: number, decimals?: number): string {
  if (!Number.isFinite(value)) return UNKNOWN;
  if (Math.round(value) < 0) return `-${count(-value, decimals)}`;
  const whole = Math.round(value);
  for (let power = 0; ; power++) {
    const unit = 1000 ** power;
    const places = power === 0 ? 0 : (decimals ?? (whole < 10 * unit ? 1 : 0));
    const rounded = Math.round((whole * 10 ** places) / unit) / 10 ** places || 0;
    if (rounded < 1000 || power === COUNT_UNITS.length - 1)
      return `${decimals === undefined ? rounded : rounded.toFixed(places)}${COUNT_UNITS[power]}`;
  }
}

export function usd(value: number): string {
  if (!Number.isFinite(value)) return UNKNOWN;
  if (value < 0) return `-${usd(-value)}`;
  if (value > 0 && value < 0.005) return '<$0.01';
  return `$${value.toFixed(value < 99.995 ? 2 : 0)}`;
}

/** How times are written. */
export interface Calendar {
  locale?: string;
  hour12?: boolean;
  now?: number;
}

/** Within this of now, a weekday names one day. */
const WEEKDAY_MS = 6 * 86_400_000;

const twoDigits = (value: number): string => String(value).padStart(2, '0');

function clockIn(words: LineWords, hour12: boolean): Format['clock'] {
  return (epochMs, options) => {
    const date = new Date(epochMs);
    const hour = date.getHours();
    if (Number.isNaN(hour)) return UNKNOWN;
    const rest = [date.getMinutes(), ...(options?.seconds ? [date.getSeconds()] : [])]
      .map(twoDigits)
      .join(':');
    if (!(options?.hour12 ?? hour12)) return `${twoDigits(hour)}:${rest}`;
    return (hour < 12 ? words.am : words.pm)(`${hour % 12 || 12}:${rest}`);
  };
}

const dayName = /* @__PURE__ */ memoize(
  (date: Date, locale: string, isNear: boolean): string =>
    date.toLocaleDateString(locale, isNear ? { weekday: 'short' } : { month: 'short', day: 'numeric' }),
  (date, locale, isNear) => `${date.toDateString()} ${locale} ${isNear}`,
);

/** Node 20 has no `Intl.DurationFormat`. */
export function durationIn(words: LineWords): Format['duration'] {
  const { day, hour, minute, second } = words.units;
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
export function formatFor(
  words: LineWords,
  { locale = 'en', hour12 = false, now = Date.now() }: Calendar = {},
): Format {
  const clock = clockIn(words, hour12);
  function time(epochMs: number): string {
    const date = new Date(epochMs);
    if (Number.isNaN(date.getTime()) || date.toDateString() === new Date(now).toDateString())
      return clock(epochMs);
    return `${dayName(date, locale, Math.abs(epochMs - now) < WEEKDAY_MS)} ${clock(epochMs)}`;
  }
  return { count: (value) => count(value), usd, clock, time, duration: durationIn(words) };
}
