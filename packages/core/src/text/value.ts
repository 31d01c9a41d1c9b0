import type { Text } from '../api/content';
import type { Format, View } from '../api/view';
import { count } from './format';
import type { Unit } from './template';

const MAX_LENGTH = 1000;
const DAY_MS = 86_400_000;
const BYTE_UNITS = 'BKMGT';

/** Any JSON value as text. */
export function writeValue(value: unknown): string {
  // Sums of decimals come with noise in their last digits.
  if (typeof value === 'number')
    return String(Number.isInteger(value) ? value : Number(value.toPrecision(12)));
  if (typeof value === 'string') return value.slice(0, MAX_LENGTH);
  const text = Array.isArray(value)
    ? value.slice(0, MAX_LENGTH).map(writeValue).join(', ')
    : JSON.stringify(value);
  return text.slice(0, MAX_LENGTH);
}

function bytes(amount: number, decimals: number): string {
  const power = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log2(Math.max(1, amount)) / 10));
  return (amount / 1024 ** power).toFixed(power > 0 ? decimals : 0) + BYTE_UNITS[power];
}

/** Every unit down to the minute: `2d 3h 15m`. */
function minutes(ms: number, { duration }: Format): string {
  const rest = ms % DAY_MS;
  const days = ms >= DAY_MS ? [duration(ms - rest)] : [];
  return [...days, ...(ms < DAY_MS || rest >= 60_000 ? [duration(rest, { smallest: 'minute' })] : [])].join(
    ' ',
  );
}

export function writeAmount(amount: number, unit: Unit, digits: number | null, view: View): Text {
  const { format } = view;
  const plain = (): string => amount.toFixed(digits ?? 0);
  switch (unit) {
    case 'tokens':
      return count(amount, digits ?? undefined);
    case 'usd':
      return digits === null ? format.usd(amount) : `$${plain()}`;
    case 'percent':
      return `${plain()}%`;
    case 'number':
      return plain();
    case 'bytes':
      return bytes(amount, digits ?? 1);
    case 'duration':
      return format.duration(amount * 1000);
    case 'minutes':
      return minutes(amount * 1000, format);
    case 'time':
      return format.time(amount);
    case 'bar':
      return view.bar(amount / 100, { cells: digits ?? undefined });
  }
}
