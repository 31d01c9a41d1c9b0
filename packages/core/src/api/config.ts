import type { Nothing } from './content';
import type { Segment } from './segment';
import type { Theme, ThemeName } from './theme';
import type { GlyphSet, Locale } from './view';

/** The segments of one row. Nested lists are flattened and false values are left out. */
export type Line = Segment | Nothing | readonly Line[];

export interface Config {
  /** In a project's config: lays these keys over the home config's, and adds `lines` beneath its rows. */
  extends?: 'home';
  /** The rows, top to bottom. A row with nothing to show takes no room. */
  lines?: readonly Line[];
  /** How long a refresh waits for all segments together. Default 200. */
  budgetMs?: number;
  theme?: ThemeName | Theme;
  style?: 'plain' | 'powerline' | 'capsule';
  /** `unicode`, the default, needs no special font; `nerd` needs a Nerd Font. */
  glyphs?: GlyphSet;
  locale?: Locale;
  /** What stands between segments in the plain style. */
  separator?: string;
  /** `auto`, the default, asks the environment. `NO_COLOR` always wins. */
  colors?: 'auto' | 'truecolor' | '256' | '16' | 'none';
  /** Whether branches, pull requests and folders can be clicked. Default true. */
  links?: boolean;
  /** Set to 2 if your terminal draws East Asian ambiguous characters, such as `█` and `·`, two cells wide. */
  ambiguousWidth?: 1 | 2;
}

/** Gives a config its types. */
export function defineConfig(config: Config): Config {
  return config;
}
