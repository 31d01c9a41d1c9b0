import type { Role, Text } from './content';
import type { Input } from './input';
import type { Theme } from './theme';

export type Locale = 'en' | 'ja' | 'ko' | 'zh';

export type GlyphSet = 'unicode' | 'nerd' | 'ascii';

/** Numbers and times as the built-in segments write them, in the configured locale. */
export interface Format {
  /** `950`, `1.2k`, `48k`, `1.5M`. */
  count(value: number): string;
  /** `$0.42`, `$128`. */
  usd(value: number): string;
  /** `42s`, `4m 10s`, `1h 10m`, `2d 3h`. With `smallest: 'minute'`: `<1m`, `4m`. */
  duration(ms: number, options?: { smallest?: 'second' | 'minute' }): string;
  /** The local time of day: `14:05`, or `2:05 PM` where the line's times have 12 hours. */
  clock(epochMs: number, options?: { seconds?: boolean; hour12?: boolean }): string;
  /** The same, after its day unless that is today: `Fri 14:05`. */
  time(epochMs: number): string;
}

/** Everything `render` may depend on. */
export interface View<Data = unknown, Options = unknown, Words = unknown> {
  /** What `load` returned, perhaps on an earlier refresh. */
  data: Data;
  input: Input;
  options: Options;
  /** The clock, in epoch milliseconds. */
  now: number;
  /** The cells on offer: the whole row, or what is left of it for `fill` content. */
  width: number;
  /** The most rows that the host draws, for all segments together. `Infinity` where it has no limit. */
  maxRows: number;
  theme: Theme;
  /** The colours that the terminal has. With few, only shapes can tell things apart. */
  colors: 'truecolor' | '256' | '16' | 'none';
  locale: Locale;
  format: Format;
  /** The segment's `words`, in the configured locale and with the config's own laid over them. */
  words: Words;
  /** Picks the value for the configured locale, or else the English one. */
  localize<T>(choices: { en: T } & { [L in Locale]?: T }): T;
  /** Picks the value for the configured glyph set. `nerd` falls back to `unicode`. */
  glyph<T>(choices: { unicode: T; ascii: T; nerd?: T }): T;
  /** A progress bar of `cells` cells. It is full only at 1. */
  bar(fraction: number, options?: { cells?: number; role?: Role }): Text;
  /** The cells that a text takes on screen. */
  measure(text: string): number;
  /** The text, cut with an ellipsis if it is wider than `cells`. No character is split. */
  truncate(text: string, cells: number): string;
}
