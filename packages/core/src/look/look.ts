import type { Config, Powerline } from '../api/config';
import type { Style } from '../api/content';
import type { Theme } from '../api/theme';
import type { GlyphSet, Locale } from '../api/view';
import { type BlockColors, blockColorsOf } from './block-colors';
import type { Depth } from './depth';
import { type Glyphs, glyphSets } from './glyphs';
import { type Inkwell, inkwellOf } from './paint';
import { type Palette, paletteOf } from './palette';
import { themeOf } from './themes';

/** Everything a config and the terminal say about appearance, with the defaults filled in. */
export interface Look {
  theme: Theme;
  depth: Depth;
  palette: Palette;
  escapesFor: Inkwell;
  style: NonNullable<Config['style']>;
  glyphSet: GlyphSet;
  glyphs: Glyphs;
  separator: string;
  separatorStyle: NonNullable<Config['separatorStyle']>;
  /** `null` leaves it to the style. */
  padding: readonly [left: number, right: number] | null;
  textStyle: Style | null;
  powerline: Powerline;
  blockColors: BlockColors;
  locale: Locale;
  links: boolean;
}

function create(config: Config, depth: Depth): Look {
  const { padding = null, powerline = {} } = config;
  const theme = themeOf(config);
  const palette = paletteOf(theme, depth);
  const glyphSet = config.glyphs ?? 'unicode';
  const glyphs = glyphSets[glyphSet];
  return {
    theme,
    depth,
    palette,
    escapesFor: inkwellOf(palette, depth),
    style: config.style ?? 'plain',
    glyphSet,
    glyphs,
    separator: config.separator ?? glyphs.separator,
    separatorStyle: config.separatorStyle ?? {},
    padding: typeof padding === 'number' ? [padding, padding] : padding,
    textStyle: config.textStyle ?? null,
    powerline,
    blockColors: blockColorsOf(powerline.colors ?? 'subtle', theme, depth),
    locale: config.locale ?? 'en',
    links: config.links ?? true,
  };
}

/** A look remembers the colours and escapes that it has worked out, so it is kept for as long as its config. */
const looks = new WeakMap<Config, Look>();

export function lookOf(config: Config, depth: Depth): Look {
  const known = looks.get(config);
  if (known?.depth === depth) return known;
  const look = create(config, depth);
  looks.set(config, look);
  return look;
}
