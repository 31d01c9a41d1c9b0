import type { Format, Locale } from '../api/view';

const UNKNOWN = '?';

const TIME_UNITS = {
  en: { day: 'd', hour: 'h', minute: 'm', second: 's' },
  ko: { day: '일', hour: '시간', minute: '분', second: '초' },
};

function count(value: number): string {
  if (!Number.isFinite(value)) return UNKNOWN;
  if (value <= -0.5) return `-${count(-value)}`;
  let scaled = Math.abs(value);
  let unit = 0;
  for (; scaled >= 999.5 && unit < 4; unit++) scaled /= 1000;
  const rounded = unit > 0 && scaled < 10 ? Math.round(scaled * 10) / 10 : Math.round(scaled);
  return `${rounded}${['', 'k', 'M', 'B', 'T'][unit]}`;
}

function usd(value: number): string {
  if (!Number.isFinite(value)) return UNKNOWN;
  if (value < 0) return `-${usd(-value)}`;
  if (value > 0 && value < 0.005) return '<$0.01';
  return `$${value.toFixed(value < 99.995 ? 2 : 0)}`;
}

function clock(epochMs: number): string {
  const date = new Date(epochMs);
  if (Number.isNaN(date.getTime())) return UNKNOWN;
  return `${String(date.getHours()).padStart(2, '0')}:${String(date.getMinutes()).padStart(2, '0')}`;
}

/** Written without `Intl`, which takes longer to start than a refresh may. */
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
