type Hex = `#${string}`;

/** The colour of each role. */
export interface Theme {
  /** Ordinary text. `null` leaves it in the host's own colour. */
  text: Hex | null;
  accent: Hex;
  muted: Hex;
  ok: Hex;
  warning: Hex;
  danger: Hex;
  /** Colours for sets of categories, such as the parts of the context bar. They repeat when they run out. */
  series: readonly Hex[];
  /** What the powerline and capsule styles make their backgrounds from. */
  surface: Hex;
}

export type ThemeName =
  | 'default'
  | 'catppuccin'
  | 'nord'
  | 'nord-aurora'
  | 'tokyo-night'
  | 'gruvbox'
  | 'dracula'
  | 'monokai'
  | 'one-dark'
  | 'solarized'
  | 'minimal'
  | 'light'
  | 'colorblind';
