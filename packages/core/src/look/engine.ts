import type { ThemeName } from '../api/theme';
import { stripEscapes } from '../text/clean';
import { openRuler } from '../text/ruler';
import { themes } from './themes';

export { clean as cleanText } from '../text/clean';
export { isLight, mix, toRgb } from './color';
export { themeOf, themes } from './themes';

export const themeNames: readonly ThemeName[] = Object.keys(themes).filter(
  (name): name is ThemeName => name in themes,
);

/** A painted row as its text alone. The blank Braille cell that guards an indent becomes the space it stands for. */
export function stripStyling(row: string): string {
  return stripEscapes(row).replace(/^\u2800/, ' ');
}

/** The cells that a painted row takes on screen. */
export function measureRow(row: string, ambiguousWidth: 1 | 2 = 1): number {
  return openRuler(ambiguousWidth).measure(stripStyling(row));
}
export { parseTerminalOutput } from '../segments/terminal-output';
