import type { Powerline } from '../api/config';
import type { Color } from '../api/content';
import type { Theme } from '../api/theme';
import { isLight, mix } from './color';
import type { Depth } from './depth';

export interface BlockColor {
  background: Color;
  /** One ink for all its text, since no hue survives being made readable on a strong colour. */
  color?: Color | undefined;
}

export interface BlockColors {
  /** For the first block of the frame. */
  lead: BlockColor;
  /** They repeat when they run out. */
  cycle: readonly BlockColor[];
}

const onBlack: BlockColor = { background: 0 };
const inBlack = (background: number): BlockColor => ({ background, color: 0 });

/** Terminals choose their own sixteen. These are the ones on which black can be read in any scheme. */
const SIXTEEN: Record<'subtle' | 'vivid', BlockColors> = {
  subtle: { lead: inBlack(6), cycle: [onBlack, inBlack(7)] },
  vivid: { lead: inBlack(6), cycle: [inBlack(6), onBlack, inBlack(2), inBlack(13), inBlack(7), onBlack] },
};

function raised({ surface }: Theme, amount: number): BlockColor {
  return { background: mix(surface, isLight(surface) ? '#000' : '#fff', amount) };
}

/** Neighbours differ in lightness as well as in hue. */
function tints(theme: Theme, depth: Depth): BlockColor[] {
  // The 256 have no dark or pale tints, but they have many greys.
  if (depth === '256') return [raised(theme, 0.05), raised(theme, 0.15)];
  return Array.from({ length: theme.series.length * 2 }, (_, position) => {
    const hue = theme.series[Math.max(0, position - 1) % theme.series.length] ?? theme.accent;
    return {
      background:
        position % 2 ? mix(raised(theme, 0.03).background, hue, 0.24) : mix(theme.surface, hue, 0.13),
    };
  });
}

export function blockColorsOf(
  scheme: NonNullable<Powerline['colors']>,
  theme: Theme,
  depth: Depth,
): BlockColors {
  const strong = (background: Color): BlockColor => ({ background, color: theme.surface });
  const lead = strong(theme.accent);
  if (typeof scheme !== 'string') return { lead: scheme[0] ?? lead, cycle: scheme };
  if (depth === '16') return SIXTEEN[scheme];
  if (scheme === 'subtle') return { lead, cycle: tints(theme, depth) };
  // A block in the colour of a warning would read as one.
  const hues = theme.series.filter((hue) => ![theme.accent, theme.warning, theme.danger].includes(hue));
  const quiet = raised(theme, 0.13);
  return { lead, cycle: [lead, quiet, ...hues.slice(0, 3).map(strong), ...(hues.length > 0 ? [quiet] : [])] };
}
