import type { Config } from '../api/config';
import type { Env } from '../api/context';
import type { Theme } from '../api/theme';
import type { GlyphSet, Locale } from '../api/view';
import { clean } from '../text/clean';
import { type Depth, depthOf } from './depth';
import { type Glyphs, glyphSets } from './glyphs';
import { type Palette, paletteOf } from './palette';
import { themeOf } from './themes';

/** Everything a config and the terminal say about appearance, with the defaults filled in. */
export interface Look {
  theme: Theme;
  depth: Depth;
  palette: Palette;
  style: NonNullable<Config['style']>;
  glyphSet: GlyphSet;
  glyphs: Glyphs;
  separator: string;
  locale: Locale;
  links: boolean;
}

export function lookOf(config: Config, env: Env): Look {
  const theme = themeOf(config);
  const depth = depthOf(config.colors, env);
  const glyphSet = config.glyphs ?? 'unicode';
  const glyphs = glyphSets[glyphSet];
  return {
    theme,
    depth,
    palette: paletteOf(theme, depth),
    style: config.style ?? 'plain',
    glyphSet,
    glyphs,
    separator: clean(config.separator ?? glyphs.separator),
    locale: config.locale ?? 'en',
    links: config.links ?? true,
  };
}
