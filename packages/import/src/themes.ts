import type { Color, Powerline, ThemeName } from '@statusline-kit/core';
import type { Settings } from './settings';

/** What each powerline theme of ccstatusline draws in truecolor: its blocks in turn, as text/background. */
const TRUECOLOR: ReadonlyMap<ThemeName, string> = new Map([
  ['nord', '#2e3440/#88c0d0 #d8dee9/#4c566a #fdf6e3/#5e81ac #2e3440/#b48ead #2e3440/#a3be8c'],
  ['nord-aurora', '#eceff4/#bf616a #2e3440/#ebcb8b #fdf6e3/#5e81ac #2e3440/#a3be8c #2e3440/#b48ead'],
  ['monokai', '#272822/#a6e22e #f8f8f2/#49483e #272822/#e6db74 #272822/#ae81ff #272822/#66d9ef'],
  ['solarized', '#073642/#268bd2 #073642/#b58900 #fdf6e3/#586e75 #073642/#2aa198 #073642/#eee8d5'],
  ['minimal', '#ffffff/#585858 #1c1c1c/#d0d0d0 #ffffff/#1a1a1a #1c1c1c/#a8a8a8 #e4e4e4/#303030'],
  ['dracula', '#282a36/#bd93f9 #282a36/#f8f8f2 #282a36/#ff5555 #282a36/#8be9fd #f8f8f2/#44475a'],
  ['catppuccin', '#1e1e2e/#cba6f7 #cdd6f4/#45475a #1e1e2e/#a6e3a1 #1e1e2e/#f38ba8 #cdd6f4/#585b70'],
  ['gruvbox', '#ebdbb2/#cc241d #282828/#fabd2f #282828/#a89984 #fdf6e3/#458588 #282828/#98971a'],
  ['one-dark', '#282c34/#61afef #abb2bf/#3e4452 #282c34/#98c379 #282c34/#e06c75 #282c34/#e5c07b'],
  ['tokyo-night', '#1a1b26/#7aa2f7 #1a1b26/#d5d6db #1a1b26/#bb9af7 #1a1b26/#e0af68 #1a1b26/#7dcfff'],
]);

/** The same in 256 colours. */
const INDEXED: ReadonlyMap<ThemeName, string> = new Map([
  ['nord', '16/73 254/239 231/25 231/96 16/152'],
  ['nord-aurora', '231/131 16/220 231/68 16/108 16/176'],
  ['monokai', '235/148 255/238 235/186 16/141 235/81'],
  ['solarized', '231/33 234/136 254/240 16/37 234/254'],
  ['minimal', '255/240 232/251 255/233 232/248 252/236'],
  ['dracula', '235/141 235/253 235/204 235/117 231/236'],
  ['catppuccin', '235/176 255/238 235/150 235/210 235/111'],
  ['gruvbox', '16/167 235/214 235/246 16/109 235/142'],
  ['one-dark', '235/75 251/237 235/114 16/204 235/180'],
  ['tokyo-night', '16/111 234/248 16/176 234/221 234/80'],
]);

const colorIn = (written = ''): Color => (written.startsWith('#') ? `#${written.slice(1)}` : Number(written));

/** The theme here of the same name, with the colours that ccstatusline gives it. `null` where each widget has its own. */
export function themeOf({
  powerline,
  colorLevel,
}: Settings): { name: ThemeName; colors: Powerline['colors'] } | null {
  const themes = [...(colorLevel === 2 ? INDEXED : TRUECOLOR)];
  const found = themes.find(([name]) => name.replace('-', '') === powerline.theme?.replace('-', ''));
  if (!powerline.enabled || !found) return null;
  const [name, blocks] = found;
  const pairs = blocks.split(' ').map((block) => block.split('/'));
  return {
    name,
    colors: pairs.map(([color, background]) => ({ background: colorIn(background), color: colorIn(color) })),
  };
}
