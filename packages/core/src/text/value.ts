import type { Format } from '../api/view';
import { memoize } from './memoize';
import type { Unit } from './template';

const MAX_LENGTH = 1000;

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

const withDecimals = memoize(
  (notation: 'standard' | 'compact', decimals: number) =>
    new Intl.NumberFormat('en', {
      notation,
      useGrouping: false,
      minimumFractionDigits: decimals,
      maximumFractionDigits: decimals,
    }),
  (notation, decimals) => notation + decimals,
);

export function writeAmount(amount: number, unit: Unit, decimals: number | null, format: Format): string {
  const plain = (): string => withDecimals('standard', decimals ?? 0).format(amount);
  switch (unit) {
    case 'tokens':
      return decimals === null || Math.abs(amount) < 1000
        ? format.count(amount)
        : withDecimals('compact', decimals).format(amount).replace('K', 'k');
    case 'usd':
      return decimals === null ? format.usd(amount) : `$${plain()}`;
    case 'percent':
      return `${plain()}%`;
    case 'duration':
      return format.duration(amount * 1000);
    case 'number':
      return plain();
  }
}
