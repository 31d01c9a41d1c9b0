import type { ThemeName } from '../api/theme';
import { themes } from './themes';

/** Kept out of `themes.ts`, so that a refresh does not build the list. */
export const themeNames: readonly ThemeName[] = Object.keys(themes).filter(
  (name): name is ThemeName => name in themes,
);
