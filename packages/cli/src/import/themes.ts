import type { Color, Powerline, ThemeName } from '@statusline-kit/core';
import type { Settings } from './settings';

/** The colours of the blocks in turn, and of the text on each. */
type Colors = readonly [backgrounds: readonly Color[], texts: readonly Color[]];

interface PowerlineTheme {
  /** The theme here that goes with it. */
  name: ThemeName;
  truecolor: Colors;
  indexed: Colors;
}

/** What the powerline themes of ccstatusline draw. */
const THEMES: Readonly<Record<string, PowerlineTheme>> = {
  nord: {
    name: 'nord',
    truecolor: [
      ['#88c0d0', '#4c566a', '#5e81ac', '#b48ead', '#a3be8c'],
      ['#2e3440', '#d8dee9', '#fdf6e3', '#2e3440', '#2e3440'],
    ],
    indexed: [
      [73, 239, 25, 96, 152],
      [16, 254, 231, 231, 16],
    ],
  },
  'nord-aurora': {
    name: 'nord-aurora',
    truecolor: [
      ['#bf616a', '#ebcb8b', '#5e81ac', '#a3be8c', '#b48ead'],
      ['#eceff4', '#2e3440', '#fdf6e3', '#2e3440', '#2e3440'],
    ],
    indexed: [
      [131, 220, 68, 108, 176],
      [231, 16, 231, 16, 16],
    ],
  },
  monokai: {
    name: 'monokai',
    truecolor: [
      ['#a6e22e', '#49483e', '#e6db74', '#ae81ff', '#66d9ef'],
      ['#272822', '#f8f8f2', '#272822', '#272822', '#272822'],
    ],
    indexed: [
      [148, 238, 186, 141, 81],
      [235, 255, 235, 16, 235],
    ],
  },
  solarized: {
    name: 'solarized',
    truecolor: [
      ['#268bd2', '#b58900', '#586e75', '#2aa198', '#eee8d5'],
      ['#073642', '#073642', '#fdf6e3', '#073642', '#073642'],
    ],
    indexed: [
      [33, 136, 240, 37, 254],
      [231, 234, 254, 16, 234],
    ],
  },
  minimal: {
    name: 'minimal',
    truecolor: [
      ['#585858', '#d0d0d0', '#1a1a1a', '#a8a8a8', '#303030'],
      ['#ffffff', '#1c1c1c', '#ffffff', '#1c1c1c', '#e4e4e4'],
    ],
    indexed: [
      [240, 251, 233, 248, 236],
      [255, 232, 255, 232, 252],
    ],
  },
  dracula: {
    name: 'dracula',
    truecolor: [
      ['#bd93f9', '#f8f8f2', '#ff5555', '#8be9fd', '#44475a'],
      ['#282a36', '#282a36', '#282a36', '#282a36', '#f8f8f2'],
    ],
    indexed: [
      [141, 253, 204, 117, 236],
      [235, 235, 235, 235, 231],
    ],
  },
  catppuccin: {
    name: 'catppuccin',
    truecolor: [
      ['#cba6f7', '#45475a', '#a6e3a1', '#f38ba8', '#585b70'],
      ['#1e1e2e', '#cdd6f4', '#1e1e2e', '#1e1e2e', '#cdd6f4'],
    ],
    indexed: [
      [176, 238, 150, 210, 111],
      [235, 255, 235, 235, 235],
    ],
  },
  gruvbox: {
    name: 'gruvbox',
    truecolor: [
      ['#cc241d', '#fabd2f', '#a89984', '#458588', '#98971a'],
      ['#ebdbb2', '#282828', '#282828', '#fdf6e3', '#282828'],
    ],
    indexed: [
      [167, 214, 246, 109, 142],
      [16, 235, 235, 16, 235],
    ],
  },
  onedark: {
    name: 'one-dark',
    truecolor: [
      ['#61afef', '#3e4452', '#98c379', '#e06c75', '#e5c07b'],
      ['#282c34', '#abb2bf', '#282c34', '#282c34', '#282c34'],
    ],
    indexed: [
      [75, 237, 114, 204, 180],
      [235, 251, 235, 16, 235],
    ],
  },
  tokyonight: {
    name: 'tokyo-night',
    truecolor: [
      ['#7aa2f7', '#d5d6db', '#bb9af7', '#e0af68', '#7dcfff'],
      ['#1a1b26', '#1a1b26', '#1a1b26', '#1a1b26', '#1a1b26'],
    ],
    indexed: [
      [111, 248, 176, 221, 80],
      [16, 234, 16, 234, 234],
    ],
  },
};

/** `null` where each widget has its own colours. */
export function themeOf({
  powerline,
  colorLevel,
}: Settings): { name: ThemeName; colors: Powerline['colors'] } | null {
  const { enabled, theme: key = '' } = powerline;
  const theme = enabled && Object.hasOwn(THEMES, key) && THEMES[key];
  if (!theme) return null;
  const [backgrounds, texts] = colorLevel === 2 ? theme.indexed : theme.truecolor;
  return {
    name: theme.name,
    colors: backgrounds.map((background, at) => ({ background, color: texts[at] })),
  };
}
