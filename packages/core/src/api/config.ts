import type { Color, Nothing, Style } from './content';
import type { Segment } from './segment';
import type { Theme, ThemeName } from './theme';
import type { Fields } from './transcript';
import type { GlyphSet, Locale } from './view';

/** The segments of one row. Nested lists are flattened and false values are left out. */
export type Line = Segment | Nothing | readonly Line[];

/** The shapes and colours of the powerline style. Each list repeats when it runs out. */
export interface Powerline {
  /** The glyphs between blocks. One that points left takes the colour of the block on its right. */
  separators?: readonly string[];
  /** The glyphs before each run of blocks. `[]` is none. */
  startCaps?: readonly string[];
  /** The glyphs after each run of blocks. `[]` is none. */
  endCaps?: readonly string[];
  /**
   * The blocks' colours, for capsules too. `subtle`, the default, tints the theme's surface and keeps the colours
   * of the text. `vivid` uses the theme's own colours.
   */
  colors?: 'subtle' | 'vivid' | readonly { background: Color; color?: Color }[];
  /** Whether each row takes up the colours where the row above left off. Default false. */
  continueColors?: boolean;
}

/** When and how to tell you that a window needs you. */
export interface Notify {
  /** Default all. `done` is of the whole job, background agents included. */
  on?: readonly ('done' | 'waiting' | 'failed')[];
  /** The least age of the job, in seconds. Default 30. */
  afterS?: number;
  /** The ways to try, until one works. Default all, in this order, but not `desktop` over SSH. */
  via?: readonly ('desktop' | 'tmux' | 'host' | 'terminal')[];
  /** Runs in the shell in place of those, with the event as JSON on stdin. */
  command?: string;
}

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
  /**
   * Phrases in place of a segment's own, by its name: `{ eta: { done: 'fertig', left: 'noch {0}' } }`. In a text that
   * stands for a function, `{0}` is its first argument.
   */
  words?: Readonly<Record<string, Fields>>;
  /** What stands between segments in the plain style. */
  separator?: string;
  /** The separator's style, or `inherit` for that of the segment before it. Default muted. */
  separatorStyle?: Style | 'inherit';
  /** Blank cells on both sides of each segment, or `[left, right]`. Default 0, and 1 in a powerline. */
  padding?: number | readonly [left: number, right: number];
  /** Laid over every segment and separator, and under each segment's `display.style`. */
  textStyle?: Style;
  powerline?: Powerline;
  /** Pads segments so that they line up in columns, as far as each row has room. Default false. */
  align?: boolean;
  /** Cells to leave free at the right of every row. Default 0. */
  rightMargin?: number;
  /** `auto`, the default, asks the environment. `NO_COLOR` always wins. */
  colors?: 'auto' | 'truecolor' | '256' | '16' | 'none';
  /** Whether branches, pull requests and folders can be clicked. Default true. */
  links?: boolean;
  /** Set to 2 if your terminal draws East Asian ambiguous characters, such as `█` and `·`, two cells wide. */
  ambiguousWidth?: 1 | 2;
  /** Off when left out. `{}` turns it on. */
  notify?: Notify;
}

/** Gives a config its types. */
export function defineConfig(config: Config): Config;
/** For a config that reads the clock or a file: the function is called again every 10 seconds. */
export function defineConfig(config: () => Config): () => Config;
export function defineConfig(config: Config | (() => Config)): Config | (() => Config) {
  return config;
}
