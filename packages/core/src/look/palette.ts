import type { Color, Role, Style } from '../api/content';
import type { Theme } from '../api/theme';
import { memoize } from '../text/memoize';
import {
  contrast,
  isLight,
  mix,
  nearestApartFrom,
  nearestOf16,
  nearestOf256,
  type Paint,
  withoutName,
} from './color';
import type { Depth } from './depth';

const MIN_CONTRAST = 4.5;
/** Two colours with less contrast than this are a shape or a bar, and not words to be read. */
const LEGIBLE_CONTRAST = 3;

/** At sixteen colours the terminal's own scheme stands in for the theme. */
const NAMED_ROLES = { text: null, accent: 6, muted: 8, ok: 2, warning: 3, danger: 1 };
const NAMED_SERIES = [4, 5, 6, 13, 3, 2, 9, 12];

/** A theme in the colours that the terminal has. */
export interface Palette {
  /** The nearest colour that the terminal has. */
  nearest(color: Color): Paint;
  /** The nearest that can be told from `other`, which is one that the terminal has. */
  apartFrom(color: Color, other: Paint): Paint;
  /** `null` is the host's own text colour. */
  foreground(style: Style): Paint | null;
  /** The colour, made lighter or darker until it can be read on `background`. */
  readable(color: Paint | null, background: Paint): Paint;
  /** A colour that was chosen for `meant`, no harder to read on `background`, which the terminal shows in its place. */
  paired(color: Color, meant: Color, background: Paint): Paint;
}

const joined = (...colors: (Color | null)[]): string => colors.join();

function apartIn256(colors: readonly Paint[]): number[] {
  const taken: number[] = [];
  for (const color of colors) {
    const nearest = nearestOf256(color);
    taken.push(taken.includes(nearest) ? nearestApartFrom(color, taken, 256) : nearest);
  }
  return taken;
}

export function paletteOf(theme: Theme, depth: Depth): Palette {
  const series: readonly Paint[] = theme.series;
  const reducedSeries = depth === '16' ? NAMED_SERIES : depth === '256' ? apartIn256(series) : series;

  const nearest = memoize((given: Color): Paint => {
    const color = withoutName(given);
    if (depth === 'truecolor') return color;
    // Categories must stay apart, and several of the series would land on the same colour.
    return (
      reducedSeries[series.indexOf(color)] ?? (depth === '16' ? nearestOf16(color) : nearestOf256(color))
    );
  });

  function colorOf(role: Role): Color | null {
    if (typeof role === 'string') return depth === '16' ? NAMED_ROLES[role] : theme[role];
    const colors = depth === '16' ? NAMED_SERIES : series;
    return colors[role.series % colors.length] ?? null;
  }

  function withContrast(color: Paint | null, background: Paint, ratio: number): Paint {
    const extreme = isLight(background) ? '#000' : '#fff';
    const start = color ?? nearest(mix(extreme, background, 0.1));
    let candidate = start;
    for (let step = 1; step <= 8 && contrast(candidate, background) < ratio; step++) {
      candidate = nearest(mix(start, extreme, step / 8));
    }
    return candidate;
  }

  return {
    nearest,
    apartFrom: memoize(
      (color: Color, other: Paint) =>
        depth === 'truecolor' ? nearest(color) : nearestApartFrom(color, [other], depth === '16' ? 16 : 256),
      joined,
    ),
    foreground(style) {
      const color = style.color ?? colorOf(style.role ?? 'text');
      return color === null ? null : nearest(color);
    },
    readable: memoize(
      (color: Paint | null, background: Paint) => withContrast(color, background, MIN_CONTRAST),
      joined,
    ),
    paired: memoize((color: Color, meant: Color, background: Paint) => {
      const ratio = contrast(color, meant);
      return withContrast(
        nearest(color),
        background,
        ratio < LEGIBLE_CONTRAST ? 1 : Math.min(ratio, MIN_CONTRAST),
      );
    }, joined),
  };
}
