import type { View } from '../api/view';
import type { Look } from '../look/look';
import { lentTo } from '../runner/data';
import type { Slot } from '../runner/slot';
import { clean } from '../text/clean';
import { formatFor } from '../text/format';
import type { Ruler } from '../text/ruler';
import { wordsIn } from '../text/words';
import { MAX_CHARACTERS } from './content';
import type { Setting } from './frame';

const DEFAULT_BAR_CELLS = 10;

/** Makes the view of one segment at one width. */
export type ViewOf = (data: NonNullable<unknown>, slot: Slot, width: number) => View<NonNullable<unknown>>;

export function viewsOf(
  { theme, locale, glyphSet, glyphs }: Look,
  ruler: Ruler,
  { input, now, hour12 }: Setting,
): ViewOf {
  const bounded = (text: string): string => clean(text.slice(0, MAX_CHARACTERS));
  const words = wordsIn(locale);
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
  return (data, slot, width) => ({
    data,
    options: slot.options,
    width,
    input: lentTo(slot, input),
    now,
    theme: lentTo(slot, theme),
    locale,
    format: slot.isBuiltIn ? format : { ...format },
    words,
    localize,
    glyph,
    measure,
    truncate,
    bar,
  });
}
