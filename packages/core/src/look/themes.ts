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
