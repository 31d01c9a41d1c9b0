import type { Format, Locale } from '../api/view';
import { memoize } from './memoize';

const UNKNOWN = '?';

const TIME_UNITS = {
  en: { day: 'd', hour: 'h', minute: 'm', second: 's' },
  ko: { day: '일', hour: '시간', minute: '분', second: '초' },
};

const compact = new Intl.NumberFormat('en', { notation: 'compact' });
const timeOfDay = new Intl.DateTimeFormat('en', { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });

const count = memoize((value: number): string =>
  Number.isFinite(value) ? compact.format(Math.round(value) || 0).replace('K', 'k') : UNKNOWN,
);

function usd(value: number): string {
  if (!Number.isFinite(value)) return UNKNOWN;
  if (value < 0) return `-${usd(-value)}`;
  if (value > 0 && value < 0.005) return '<$0.01';
  return `$${value.toFixed(value < 99.995 ? 2 : 0)}`;
}

function clock(epochMs: number): string {
  const date = new Date(epochMs);
  return Number.isNaN(date.getTime()) ? UNKNOWN : timeOfDay.format(date);
}

/** The mod imports this too, so it uses nothing of Node's. Node 20 has no `Intl.DurationFormat`. */
export function formatFor(locale: Locale): Format {
  const { day, hour, minute, second } = TIME_UNITS[locale];
  const pair = (large: number, largeUnit: string, small: number, smallUnit: string): string =>
    small > 0 ? `${large}${largeUnit} ${small}${smallUnit}` : `${large}${largeUnit}`;
  return {
    count,
    usd,
    clock,
    duration(ms, options) {
      if (!Number.isFinite(ms)) return UNKNOWN;
      const seconds = Math.max(0, Math.floor(ms / 1000));
      const minutes = Math.floor(seconds / 60);
      const hours = Math.floor(minutes / 60);
      if (hours >= 24) return pair(Math.floor(hours / 24), day, hours % 24, hour);
      if (hours > 0) return pair(hours, hour, minutes % 60, minute);
      if (options?.smallest === 'minute') return `${minutes || '<1'}${minute}`;
      return minutes > 0 ? pair(minutes, minute, seconds % 60, second) : `${seconds}${second}`;
    },
  };
}
