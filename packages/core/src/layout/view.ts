import type { View } from '../api/view';
import { lentTo } from '../runner/data';
import { type Reads, readClock, readInput } from '../runner/reads';
import type { Slot } from '../runner/slot';
import { cleanText } from '../text/clean';
import { formatFor } from '../text/format';
import type { Page } from './cell';
import { MAX_CHARACTERS } from './content';
import type { Setting } from './frame';

const DEFAULT_BAR_CELLS = 10;

/** Makes the view of one segment at one width. What it reads of the clock and the input is noted in `reads`. */
export type ViewOf = (
  data: NonNullable<unknown>,
  slot: Slot,
  width: number,
  reads: Reads,
) => View<NonNullable<unknown>>;

export function viewsOf({ look, ruler, words }: Page, { moment, hour12, maxRows }: Setting): ViewOf {
  const { theme, locale, glyphSet, glyphs } = look;
  const { input, now } = moment;
  const bounded = (text: string): string => cleanText(text.slice(0, MAX_CHARACTERS));
  const format = formatFor(words, { locale, hour12, now });
  const {
    localize,
    glyph,
    measure,
    truncate,
    bar,
  }: Pick<View, 'localize' | 'glyph' | 'measure' | 'truncate' | 'bar'> = {
    localize: (choices) => choices[locale] ?? choices.en,
    glyph: (choices) => choices[glyphSet] ?? choices.unicode,
    measure: (text) => ruler.measure(bounded(text)),
    truncate: (text, cells) => ruler.truncate(bounded(text), cells, glyphs.ellipsis),
    bar(fraction, { cells = DEFAULT_BAR_CELLS, role = 'accent' } = {}) {
      const total = Math.max(0, Math.floor(cells));
      const started = fraction > 0 ? Math.max(1, Math.round(fraction * total)) : 0;
      const full = fraction >= 1 ? total : Math.max(0, Math.min(total - 1, started));
      return [
        { text: glyphs.barFull.repeat(full), role },
        { text: glyphs.barEmpty.repeat(total - full), role: 'muted' },
      ];
    },
  };
  // Spreading a shared part into each view took a sixth of a frame's time.
  return (data, slot, width, reads) => ({
    data,
    options: slot.options,
    width,
    maxRows,
    input: slot.isPure ? readInput(reads, moment, lentTo(slot, input)) : lentTo(slot, input),
    get now() {
      return readClock(reads);
    },
    theme: lentTo(slot, theme),
    colors: look.depth,
    locale,
    format: slot.isBuiltIn ? format : { ...format },
    words: slot.words,
    localize,
    glyph,
    measure,
    truncate,
    bar,
  });
}
