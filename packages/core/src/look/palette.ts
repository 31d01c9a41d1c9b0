import type { Color, Role, Style } from '../api/content';
import type { Theme } from '../api/theme';
import { contrast, isLight, mix, nearestOf16, nearestOf256 } from './color';
import type { Depth } from './depth';

const MIN_CONTRAST = 4.5;

/** At sixteen colours the terminal's own scheme stands in for the theme. */
const NAMED_ROLES = { text: null, accent: 6, muted: 8, ok: 2, warning: 3, danger: 1 };
const NAMED_SERIES = [4, 5, 6, 13, 3, 2, 9, 12];

/** A theme in the colours that the terminal has. */
export interface Palette {
  /** The nearest colour that the terminal has. */
  nearest(color: Color): Color;
  /** `null` is the host's own text colour. */
  foreground(style: Style): Color | null;
  /** The colour, made lighter or darker until it can be read on `background`. */
  readable(color: Color | null, background: Color): Color;
  /** The background of a row's nth block. Neighbours differ in lightness as well as in hue, where there are colours enough. */
  block(position: number): Color;
}

export function paletteOf(theme: Theme, depth: Depth): Palette {
  function nearest(color: Color): Color {
    if (depth !== '16') return depth === '256' ? nearestOf256(color) : color;
    // Categories must stay apart, and several of the series would land on the same one of sixteen.
    const series: readonly Color[] = theme.series;
    return NAMED_SERIES[series.indexOf(color)] ?? nearestOf16(color);
  }

  function colorOf(role: Role): Color | null {
    if (typeof role === 'string') return depth === '16' ? NAMED_ROLES[role] : theme[role];
    const series: readonly Color[] = depth === '16' ? NAMED_SERIES : theme.series;
    return series[role.series % series.length] ?? null;
  }

  return {
    nearest,
    foreground(style) {
      const color = style.color ?? colorOf(style.role ?? 'text');
      return color === null ? null : nearest(color);
    },
    readable(color, background) {
      const extreme = isLight(background) ? '#000' : '#fff';
      let candidate = color ?? nearest(mix(extreme, background, 0.1));
      const start = candidate;
      for (let step = 1; step <= 8 && contrast(candidate, background) < MIN_CONTRAST; step++) {
        candidate = nearest(mix(start, extreme, step / 8));
      }
      return candidate;
    },
    block(position) {
      // Black is the only one of sixteen on which a warning keeps its colour.
      if (depth === '16') return 0;
      if (depth === '256') {
        // The palette has no dark or pale tints, but it has many greys.
        const extreme = isLight(theme.surface) ? '#000' : '#fff';
        return nearest(mix(theme.surface, extreme, position % 2 ? 0.13 : 0.05));
      }
      const hue = colorOf({ series: Math.max(0, position - 1) }) ?? theme.accent;
      return mix(theme.surface, hue, position % 2 ? 0.24 : 0.13);
    },
  };
}
