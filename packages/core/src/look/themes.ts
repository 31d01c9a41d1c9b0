import type { Config } from '../api/config';
import type { Theme, ThemeName } from '../api/theme';

export const themes: Readonly<Record<ThemeName, Theme>> = {
  // Every colour is of middling lightness, so that it reads on black and on white.
  default: {
    text: null,
    accent: '#d97757',
    muted: '#757c8a',
    ok: '#38a366',
    warning: '#c2861a',
    danger: '#f0525f',
    series: ['#4d8fea', '#a277ee', '#1aa3a3', '#de62a8', '#c2861a', '#58a144', '#7f8fb0', '#d97757'],
    surface: '#262830',
  },
  // Catppuccin Mocha.
  catppuccin: {
    text: '#cdd6f4',
    accent: '#cba6f7',
    muted: '#7f849c',
    ok: '#a6e3a1',
    warning: '#f9e2af',
    danger: '#f38ba8',
    series: ['#89b4fa', '#cba6f7', '#94e2d5', '#f5c2e7', '#f9e2af', '#a6e3a1', '#fab387', '#74c7ec'],
    surface: '#27283a',
  },
  nord: {
    text: '#d8dee9',
    accent: '#88c0d0',
    muted: '#7b88a1',
    ok: '#a3be8c',
    warning: '#ebcb8b',
    danger: '#d57780',
    series: ['#81a1c1', '#b48ead', '#8fbcbb', '#d08770', '#ebcb8b', '#a3be8c', '#5e81ac', '#88c0d0'],
    surface: '#353c4a',
  },
  'nord-aurora': {
    text: '#e5e9f0',
    accent: '#d08770',
    muted: '#7b88a1',
    ok: '#a3be8c',
    warning: '#ebcb8b',
    danger: '#d57780',
    series: ['#b48ead', '#a3be8c', '#5e81ac', '#ebcb8b', '#88c0d0', '#bf616a', '#d8dee9', '#d08770'],
    surface: '#2e3440',
  },
  'tokyo-night': {
    text: '#c0caf5',
    accent: '#7aa2f7',
    muted: '#737aa2',
    ok: '#9ece6a',
    warning: '#e0af68',
    danger: '#f7768e',
    series: ['#7aa2f7', '#bb9af7', '#73daca', '#f7768e', '#e0af68', '#9ece6a', '#ff9e64', '#7dcfff'],
    surface: '#1f2335',
  },
  gruvbox: {
    text: '#ebdbb2',
    accent: '#fe8019',
    muted: '#928374',
    ok: '#b8bb26',
    warning: '#fabd2f',
    danger: '#fb4934',
    series: ['#83a598', '#d3869b', '#8ec07c', '#bdae93', '#fabd2f', '#98971a', '#458588', '#fe8019'],
    surface: '#32302f',
  },
  dracula: {
    text: '#f8f8f2',
    accent: '#bd93f9',
    muted: '#7b88b8',
    ok: '#50fa7b',
    warning: '#f1fa8c',
    danger: '#ff5555',
    series: ['#8be9fd', '#ff79c6', '#50fa7b', '#ffb86c', '#f1fa8c', '#6272a4', '#ff5555', '#bd93f9'],
    surface: '#282a36',
  },
  monokai: {
    text: '#f8f8f2',
    accent: '#a6e22e',
    muted: '#908b74',
    ok: '#a6e22e',
    warning: '#e6db74',
    danger: '#f92672',
    series: ['#66d9ef', '#ae81ff', '#fd971f', '#f92672', '#e6db74', '#2fbf9f', '#cfcfc2', '#a6e22e'],
    surface: '#272822',
  },
  'one-dark': {
    text: '#abb2bf',
    accent: '#61afef',
    muted: '#7f848e',
    ok: '#98c379',
    warning: '#e5c07b',
    danger: '#e06c75',
    series: ['#98c379', '#c678dd', '#56b6c2', '#e06c75', '#e5c07b', '#828997', '#d19a66', '#61afef'],
    surface: '#282c34',
  },
  solarized: {
    text: '#93a1a1',
    accent: '#268bd2',
    muted: '#657b83',
    ok: '#859900',
    warning: '#b58900',
    danger: '#dc322f',
    series: ['#2aa198', '#6c71c4', '#859900', '#d33682', '#b58900', '#93a1a1', '#cb4b16', '#268bd2'],
    surface: '#073642',
  },
  // Greys, so that only a warning has a colour.
  minimal: {
    text: '#d0d0d0',
    accent: '#eeeeee',
    muted: '#808080',
    ok: '#b2b2b2',
    warning: '#d7af5f',
    danger: '#e06c6c',
    series: ['#bcbcbc', '#6c6c6c', '#dadada', '#8a8a8a', '#eeeeee', '#585858', '#a8a8a8', '#767676'],
    surface: '#262626',
  },
  light: {
    text: '#2b303b',
    accent: '#b4491f',
    muted: '#6b7280',
    ok: '#1a7f37',
    warning: '#946200',
    danger: '#cf222e',
    series: ['#1f66d0', '#8250df', '#0b7c85', '#bf3989', '#946200', '#3d7d1e', '#566481', '#b4491f'],
    surface: '#f3f4f7',
  },
  // After Okabe and Ito's palette: good and bad are blue and vermilion, never green and red.
  colorblind: {
    text: null,
    accent: '#cc79a7',
    muted: '#858b94',
    ok: '#56b4e9',
    warning: '#f0e442',
    danger: '#e8690b',
    series: ['#56b4e9', '#e69f00', '#009e73', '#f0e442', '#1f7fc4', '#d55e00', '#cc79a7', '#bbbbbb'],
    surface: '#262830',
  },
};

export function themeOf({ theme = 'default' }: Config): Theme {
  return typeof theme === 'object' ? theme : themes[theme];
}

export const themeNames: readonly ThemeName[] = Object.keys(themes).filter(
  (name): name is ThemeName => name in themes,
);
